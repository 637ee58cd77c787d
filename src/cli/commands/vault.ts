import type { Command } from "commander";
import { withVault } from "../../features/respond/change/transaction.js";
import { select } from "../../features/respond/outcome.js";
import { listingLines, listingOf } from "../../features/respond/summary.js";
import { logFault } from "../../features/respond/vault/log.js";
import { safeJson } from "../../report/json.js";
import { plural } from "../../report/wording.js";
import { formatOption } from "../flags.js";
import { print, warn } from "../output.js";
import { openVault } from "../respond.js";

export function define(command: Command): void {
  command
    .command("list", { isDefault: true })
    .description("list the entries, oldest first, or say where the originals of some are kept")
    .argument("[id...]", "vault entries, or the starts of their ids")
    .addOption(formatOption())
    .action((ids: string[], { format }: { format: string }) => list(ids.length > 0 ? ids : undefined, format));
  command
    .command("show", { hidden: true })
    .description("say where the vault keeps the originals of entries")
    .argument("<id...>", "vault entries, or the starts of their ids")
    .action((ids: string[]) => list(ids, "text"));
  command
    .command("verify")
    .description("check the log's hash chain and the stored originals")
    .option("--head <hash>", "a last hash noted earlier, which the log must still hold")
    .action(verify);
}

async function list(ids: string[] | undefined, format: string): Promise<void> {
  const vault = openVault();
  const all = await withVault(vault, "read", () => vault.state.entries);
  const entries = (ids ? select(all, ids, "in the vault") : all).map((entry) => listingOf(entry, vault));
  if (format === "json") {
    return print(`${safeJson({ schemaVersion: 1, folder: vault.folder, entries })}\n`);
  }
  await print(entries.length > 0 ? entries.flatMap((entry) => listingLines(entry, !!ids)) : "The vault is empty.\n");
  if (entries.length > 0 && vault.risk) warn(`the vault ${vault.folder} is ${vault.risk}, so it may not last`);
}

async function verify({ head }: { head?: string }): Promise<void> {
  const vault = openVault();
  const fault = await withVault(vault, "read", () => logFault(vault, head) ?? vault.damage());
  const { count, hash } = vault.state.log;
  if (fault) {
    warn(`the vault does not verify: ${fault}`);
    process.exitCode = 1;
  } else
    await print(count > 0 ? `The log is intact: ${plural(count, "line")}, last hash ${hash}\n` : "The log is empty.\n");
}

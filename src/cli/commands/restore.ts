import type { Command } from "commander";
import { restore } from "../../features/respond/restore/restore.js";
import { outcomeLines } from "../../features/respond/summary.js";
import { plural } from "../../report/wording.js";
import { print, warn } from "../output.js";
import { idsOrAll, openVault } from "../respond.js";

export function define(command: Command): void {
  command
    .argument("[id...]", "vault entries, or the starts of their ids")
    .option("--all", "everything in the vault")
    .option("--database <url...>", "how to connect to a server in the vault (default: its usual variables)")
    .action(run);
}

async function run(ids: string[], { all, database }: { all?: boolean; database?: string[] }): Promise<void> {
  const outcomes = await restore(idsOrAll(ids, all), openVault(database));
  await print(outcomes.length > 0 ? outcomeLines(outcomes, "restored") : "The vault is empty.\n");
  const refused = outcomes.filter(({ status }) => status === "refused").length;
  if (refused === 0) return;
  warn(`${plural(refused, "item")} not restored`);
  process.exitCode = 2;
}

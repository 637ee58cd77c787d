import type { Command } from "commander";
import { purge } from "../../features/respond/purge.js";
import { plural } from "../../report/wording.js";
import { print } from "../output.js";
import { approval, idsOrAll, openVault } from "../respond.js";

export function define(command: Command): void {
  command
    .argument("[id...]", "vault entries, or the starts of their ids")
    .option("--all", "everything in the vault")
    .option("-y, --yes", "do not ask")
    .action(run);
}

async function run(ids: string[], { all, yes }: { all?: boolean; yes?: boolean }): Promise<void> {
  const outcomes = await purge(idsOrAll(ids, all), openVault(), (plan) => approval(plan, "delete", yes));
  if (outcomes.length === 0) await print("The vault is empty.\n");
  else if (outcomes[0]!.status === "done") await print(`Deleted ${plural(outcomes.length, "item")} for good.\n`);
}

import type { Command } from "commander";
import { quarantine } from "../../features/respond/quarantine/quarantine.js";
import { outcomeLines, restoreCommand } from "../../features/respond/summary.js";
import { readReport } from "../../report/read.js";
import { plural } from "../../report/wording.js";
import { print, warn } from "../output.js";
import { approval, openVault } from "../respond.js";

interface QuarantineFlags {
  only?: string[];
  yes?: boolean;
  allowAppended?: boolean;
  database?: string[];
}

export function define(command: Command): void {
  command
    .argument("<report>", "a report made with --format json")
    .option("--only <id...>", "only these findings, even if they are up for review")
    .option("-y, --yes", "do not ask")
    .option("--allow-appended", "go on where a file has only grown since the scan")
    .option("--database <url...>", "the servers in the report to connect to, and how")
    .action(run);
}

async function run(file: string, { only, yes, allowAppended, database = [] }: QuarantineFlags): Promise<void> {
  const report = readReport(file);
  const vault = openVault(database);
  const refusedAtFirst = new Set<string>();
  const outcomes = await quarantine(report, vault, {
    only,
    allowAppended,
    approve(plan) {
      for (const { id, status } of plan) if (status === "refused") refusedAtFirst.add(id);
      const { risk, folder } = vault;
      if (risk && plan.some(({ status }) => status === "planned")) {
        warn(`the vault ${folder} is ${risk}, so it may not last; keep a copy of it, or set MEMSWEEP_HOME`);
      }
      return approval(plan, "quarantine", yes);
    },
  });

  const done = outcomes.filter(({ status }) => status === "done");
  const refused = outcomes.filter(({ status }) => status === "refused");
  const refusedLater = refused.filter(({ id }) => !refusedAtFirst.has(id));
  await print(outcomeLines(refusedLater, ""));
  if (done.length > 0)
    await print(`Quarantined ${plural(done.length, "finding")}. To undo: ${restoreCommand(done, vault)}\n`);
  else if (outcomes.every(({ status }) => status === "nothing")) await print("Nothing to quarantine.\n");
  const reviews = only ? 0 : report.findings.filter(({ action, gone }) => action === "review" && !gone).length;
  if (reviews > 0) await print(`${plural(reviews, "finding")} to review left in place; --only ID takes one out.\n`);
  if (refused.length > 0) {
    warn(`${plural(refused.length, "finding")} refused, and still in place`);
    process.exitCode = 2;
  }
}

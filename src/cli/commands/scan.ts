import type { Command } from "commander";
import type { ScanOptions } from "../../core/options.js";
import { addWatchFlags, deliverScan, type WatchFlags } from "../watch-flags.js";
import type { Group } from "../command.js";
import { addReportFlags, addScanFlags, collect, type ReportFlags, type ScanFlags, scanOptions } from "../flags.js";

type Flags = ScanFlags &
  ReportFlags &
  WatchFlags &
  Pick<ScanOptions, "since" | "staged" | "seal" | "accept" | "history" | "like" | "budget" | "shard">;

export const group: Group = "main";

const collectIds = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(/[\s,]+/).filter(Boolean),
];

export function define(command: Command): void {
  command
    .description("audit folders or files for planted payloads")
    .argument("[path...]", "folders, files or postgres:// URLs; a file is scanned whatever its name (default: .)")
    .option("--since <ref>", "report only what is new since the merge base with this ref")
    .option("--staged", "read git's index, and report only what is new since HEAD")
    .option("--history", "also find payloads that past commits held")
    .option("--like <file>", "also hunt for copies and rewordings of the payload in this file (repeatable)", collect)
    .option("--seal <file>", "judge against this seal file")
    .option("--budget <time>", "stop after this long, such as 30s, having read the riskiest files first")
    .option("--shard <i/n>", "scan only part I of N; merge joins the reports")
    .option("--accept <id>", "accept a finding for this scan alone (repeatable)", collectIds);
  addScanFlags(addWatchFlags(addReportFlags(command))).action(async (paths: string[], flags: Flags) => {
    const { scan } = await import("../../scan/scan.js");
    const { since, staged, seal, accept, history, like, budget, shard } = flags;
    const options = { ...scanOptions(flags), since, staged, seal, accept, history, like, budget, shard };
    await deliverScan(() => scan(paths, options), paths.length > 0 ? paths : ["."], flags);
  });
}

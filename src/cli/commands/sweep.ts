import { homedir } from "node:os";
import type { Command } from "commander";
import { addWatchFlags, deliverScan, type WatchFlags } from "../watch-flags.js";
import type { Group } from "../command.js";
import { addReportFlags, addScanFlags, collect, type ReportFlags, type ScanFlags, scanOptions } from "../flags.js";

type Flags = ScanFlags & ReportFlags & WatchFlags & { home?: string[]; like?: string[] };

export const group: Group = "main";

export function define(command: Command): void {
  command
    .description("audit every agent's user-level memory on this machine or a mounted copy")
    .option("--like <file>", "also hunt for copies and rewordings of the payload in this file (repeatable)", collect)
    .option("--home <dir>", "sweep this home folder and read nothing outside it (repeatable)", collect);
  addScanFlags(addWatchFlags(addReportFlags(command))).action(async (flags: Flags) => {
    const { sweep } = await import("../../scan/sweep.js");
    await deliverScan(
      () => sweep(flags.home, { ...scanOptions(flags), like: flags.like }),
      flags.home ?? [homedir()],
      flags,
    );
  });
}

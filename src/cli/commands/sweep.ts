import type { Command } from "commander";
import type { Group } from "../command.js";
import { addReportFlags, addScanFlags, collect, type ReportFlags, type ScanFlags, scanOptions } from "../flags.js";

export const group: Group = "main";

export function define(command: Command): void {
  command
    .description("audit every agent's user-level memory on this machine or a mounted copy")
    .option("--home <dir>", "sweep this home folder and read nothing outside it (repeatable)", collect);
  addScanFlags(addReportFlags(command)).action(async (flags: ScanFlags & ReportFlags & { home?: string[] }) => {
    const [{ sweep }, { deliverReport }] = await Promise.all([import("../../sweep/sweep.js"), import("../deliver.js")]);
    await deliverReport(await sweep(flags.home, scanOptions(flags)), flags);
  });
}

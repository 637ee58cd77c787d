import type { Command } from "commander";
import { garden } from "../../features/garden/garden.js";
import { deliverReport } from "../deliver.js";
import { addReportFlags, type DetectFlags, MODEL, OFFLINE, type ReportFlags, scanOptions } from "../flags.js";

export function define(command: Command): void {
  command
    .argument("[path...]", "folders or files (default: .)")
    .option(...MODEL)
    .option("--no-model", "compare rules by their words alone")
    .option(...OFFLINE);
  addReportFlags(command, "never").action(async (paths: string[], flags: DetectFlags & ReportFlags) => {
    await deliverReport(await garden(paths, scanOptions(flags)), flags);
    // Garden only gives advice, so an incomplete run fails only if --fail-on asks for a gate.
    if (flags.failOn === "never") process.exitCode = 0;
  });
}

import type { Command } from "commander";
import type { Group } from "../command.js";
import { addReportFlags, type DetectFlags, type ReportFlags, scanOptions } from "../flags.js";

export const group: Group = "improve";

export function define(command: Command): void {
  command
    .description("list what agents could forget: duplicate, conflicting, stale, bloated and enforceable rules")
    .argument("[path...]", "folders or files (default: .)")
    .option("--model <name>", "another embedding model: a hub name or a folder")
    .option("--no-model", "compare rules by their words alone")
    .option("--offline", "never download the model");
  addReportFlags(command, "never").action(async (paths: string[], flags: DetectFlags & ReportFlags) => {
    const [{ garden }, { deliverReport }] = await Promise.all([
      import("../../features/garden/garden.js"),
      import("../deliver.js"),
    ]);
    await deliverReport(await garden(paths, scanOptions(flags)), flags);
    // Advice is no audit: the report names any gap, but only a gate turns one into a status.
    if (flags.failOn === "never") process.exitCode = 0;
  });
}

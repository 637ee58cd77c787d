import type { Command } from "commander";
import type { Group } from "../command.js";
import { addReportFlags, type ReportFlags } from "../flags.js";

export const group: Group = "watch";

export function define(command: Command): void {
  command
    .description("join the reports of a scan that was split with --shard")
    .argument("<report...>", "the JSON report of every shard");
  addReportFlags(command).action(async (files: string[], flags: ReportFlags) => {
    const [{ readReport }, { mergeShards }, { deliverReport }] = await Promise.all([
      import("../../report/read.js"),
      import("../../report/merge.js"),
      import("../deliver.js"),
    ]);
    await deliverReport(mergeShards(files.map((file) => [file, readReport(file)])), flags);
  });
}

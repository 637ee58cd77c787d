import type { Command } from "commander";
import { mergeShards } from "../../report/merge.js";
import { readReport } from "../../report/read.js";
import { deliverReport } from "../deliver.js";
import { addReportFlags, type ReportFlags } from "../flags.js";

export function define(command: Command): void {
  command.argument("<report...>", "the JSON report of every shard");
  addReportFlags(command).action(async (files: string[], flags: ReportFlags) => {
    await deliverReport(mergeShards(files.map((file) => [file, readReport(file)])), flags);
  });
}

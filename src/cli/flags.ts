import type { Command } from "commander";
import type { ScanOptions } from "../core/options.js";
import type { Report } from "../core/report.js";
import { FAIL_ON, type FailOn } from "../report/gate.js";
import { type Format, FORMATS } from "../report/render.js";
import { checkOutput } from "./output.js";
import { showProgress } from "./progress.js";

export interface ReportFlags {
  format?: Format;
  output?: string;
  failOn: FailOn;
  /** Throws if the report would replace a file that the scan read. */
  beforeWriting?(report: Report): void;
}

export interface DetectFlags {
  model?: string | false;
  deep?: boolean;
  offline?: boolean;
  rules?: string[];
}

export interface ScanFlags extends DetectFlags {
  policy?: string;
  cache?: boolean;
}

/** The parser for a flag that may be given more than once. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** `--format`, `--output` and `--fail-on`, for a command that ends in `deliverReport`. */
export function addReportFlags(command: Command, failOn: FailOn = "quarantine"): Command {
  const format = command.createOption("--format <format>", "the report's form; default text, or as --output ends");
  const gate = command.createOption("--fail-on <action>", "the mildest recommendation that gives status 1");
  return command
    .addOption(format.choices(FORMATS))
    .option("--output <file>", "write the report to a file")
    .addOption(gate.choices(FAIL_ON).default(failOn))
    .hook("preAction", async () => {
      const { output, rules } = command.opts<ReportFlags & DetectFlags>();
      if (output === undefined || output === "-") return;
      checkOutput(output);
      command.setOptionValue("beforeWriting", (await import("./overwrite.js")).guardOutput(output, rules));
    });
}

/** `--rules`, `--model`, `--no-model`, `--deep` and `--offline`. */
export function addDetectFlags(command: Command): Command {
  return command
    .option("--rules <path>", "also use the signatures in this file or folder (repeatable)", collect)
    .option("--model <name>", "another embedding model: a hub name or a folder")
    .option("--no-model", "scan without the embedding model")
    .option("--deep", "put every passage through the model, not only the likely ones (slower)")
    .option("--offline", "never download the model");
}

/** `--policy` and `--no-cache`, and the flags of `addDetectFlags`. */
export function addScanFlags(command: Command): Command {
  command.option("--policy <file>", "the policy that says what is trusted and accepted");
  return addDetectFlags(command).option("--no-cache", "neither read nor write the result cache");
}

/** The library's options for these flags, with progress on a terminal. */
export function scanOptions({ model, deep, offline, rules, policy, cache }: ScanFlags): ScanOptions {
  return { model, deep, offline, rules, policy, cache, onProgress: showProgress };
}

import { type Command, InvalidArgumentError, Option } from "commander";
import type { ScanOptions } from "../core/options.js";
import type { Report } from "../core/report.js";
import type { NotifyOptions } from "../features/schedule/job.js";
import { FAIL_ON, type FailOn } from "../report/gate.js";
import { type Format, FORMATS } from "../report/render.js";
import { checkOutput } from "./output.js";
import { guardOutput } from "./overwrite.js";
import { showProgress } from "./progress.js";

export interface ReportFlags {
  format?: Format;
  output?: string;
  failOn: FailOn;
  /** Throws if the report would replace a file that the scan read. */
  beforeWriting?(report?: Report): void;
}

export type DetectFlags = Pick<ScanOptions, "model" | "deep" | "offline" | "rules">;
export type ScanFlags = DetectFlags & Pick<ScanOptions, "policy" | "cache" | "judge" | "judgeBudget" | "exclude">;
export type WatchFlags = ReportFlags & NotifyOptions & Pick<ScanOptions, "since" | "staged"> & { baseline?: string };

/** The parser for a flag that may be given more than once. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

// Flags that several commands take, as the arguments of `command.option`.
export const POLICY = ["--policy <file>", "the policy that says what is trusted and accepted"] as const;
export const SEAL = ["--seal <file>", "judge against this seal file"] as const;
export const RULES = [
  "--rules <path>",
  "also use the signatures in this file or folder (repeatable)",
  collect,
] as const;
export const LIKE = [
  "--like <file>",
  "also find copies and rewordings of this file's payload (repeatable)",
  collect,
] as const;
export const INDICATORS = [
  "--indicators <report>",
  "also find every place that names one of this report's indicators, or this one (repeatable)",
  collect,
] as const;
export const EXCLUDE = [
  "--exclude <glob>",
  "leave these files out, and list them in the report (repeatable)",
  collect,
] as const;
export const MODEL = ["--model <name>", "another embedding model: a hub name or a folder"] as const;
export const NO_MODEL = ["--no-model", "work without the embedding model"] as const;
export const OFFLINE = ["--offline", "never download the model"] as const;

/** `--format`, for a command that prints something other than a report. */
export const formatOption = (): Option =>
  new Option("--format <format>", "how to print it").choices(["text", "json"]).default("text");

/** `--format`, `--output` and `--fail-on`, for a command that ends in `deliverReport`. */
export function addReportFlags(command: Command, failOn: FailOn = "quarantine"): Command {
  const format = new Option("--format <format>", "the report's form; default text, or as --output ends");
  const gate = new Option("--fail-on <action>", "the mildest recommendation that gives status 1");
  return command
    .addOption(format.choices(FORMATS))
    .option("--output <file>", "write the report to a file")
    .addOption(gate.choices(FAIL_ON).default(failOn))
    .hook("preAction", () => {
      const { output, rules = [], indicators = [] } = command.opts<ReportFlags & ScanOptions>();
      if (output === undefined || output === "-") return;
      checkOutput(output);
      command.setOptionValue("beforeWriting", guardOutput(output, [...rules, ...indicators]));
    });
}

export function addDetectFlags(command: Command): Command {
  return command
    .option(...RULES)
    .option(...MODEL)
    .option(...NO_MODEL)
    .option("--deep", "put every passage through the model, not only the likely ones (slower)")
    .option(...OFFLINE);
}

function parseTokens(text: string): number {
  const [, digits, unit = ""] = /^(\d{1,12}(?:\.\d{1,3})?)([km]?)$/.exec(text.toLowerCase().replace(/[,_]/g, "")) ?? [];
  const tokens = Math.round(Number(digits) * { "": 1, k: 1e3, m: 1e6 }[unit]!);
  if (tokens > 0) return tokens;
  throw new InvalidArgumentError("Give a number of tokens above zero, such as 50000, 200k or 2m.");
}

export function addJudgeFlags(command: Command): Command {
  return command
    .option("--judge <provider:model>", "also have this language model read it all: openai, anthropic or claude-code")
    .option("--no-judge", "do without the judge that your policy names")
    .option("--judge-budget <tokens>", "the most tokens that the judge may use, such as 200k", parseTokens);
}

export function addScanFlags(command: Command): Command {
  command.option(...POLICY);
  return addDetectFlags(command).option("--no-cache", "neither read nor write the result cache");
}

export function addNotifyFlags(command: Command): Command {
  const format = new Option("--notify-format <format>", "the alert's form; default json, or slack for Slack");
  return command
    .option("--notify <url>", "post new findings or a failed scan to this webhook; also env:NAME or @FILE")
    .addOption(format.choices(["json", "slack"]));
}

/** The flags of `deliverScan`. */
export function addWatchFlags(command: Command): Command {
  addReportFlags(command).option(
    "--baseline <report>",
    "mark findings as new, open or fixed against a JSON report; gate on the new",
  );
  return addNotifyFlags(command);
}

/** The library's options for these flags, with progress on a terminal. */
export function scanOptions({
  model,
  deep,
  offline,
  rules,
  policy,
  cache,
  judge,
  judgeBudget,
  exclude,
}: ScanFlags): ScanOptions {
  return { model, deep, offline, rules, policy, cache, judge, judgeBudget, exclude, onProgress: showProgress };
}

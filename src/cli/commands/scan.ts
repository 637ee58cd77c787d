import type { Command } from "commander";
import { pick } from "es-toolkit";
import type { ScanOptions } from "../../core/options.js";
import { scan } from "../../scan/scan.js";
import { deliverScan } from "../deliver.js";
import {
  addJudgeFlags,
  addScanFlags,
  addWatchFlags,
  EXCLUDE,
  INDICATORS,
  LIKE,
  scanOptions,
  SEAL,
  type WatchFlags,
} from "../flags.js";
import { checkInputFlags } from "../input.js";

const OWN_OPTIONS = ["since", "staged", "seal", "accept", "history", "like", "indicators", "budget", "shard"] as const;

const collectIds = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(/[\s,]+/).filter(Boolean),
];

export function define(command: Command): void {
  command
    .argument(
      "[path...]",
      "folders, files, archives, URLs (postgres, redis, valkey, mongodb, qdrant, chroma, git+https, git+file), or - for JSON lines on standard input; a file is scanned whatever its name (default: .)",
    )
    .option("--since <ref>", "report only what is new since the merge base with this ref")
    .option("--staged", "read git's index, and report only what is new since HEAD")
    .option("--history", "also find payloads that past commits held")
    .option(...LIKE)
    .option(...INDICATORS)
    .option(...EXCLUDE)
    .option(...SEAL)
    .option("--budget <time>", "stop after this long, such as 30s, having read the riskiest files first")
    .option("--shard <i/n>", "scan only part I of N; merge joins the reports")
    .option(
      "--accept <id>",
      "accept a finding, or approve a whole change, for this scan alone (repeatable)",
      collectIds,
    )
    .option("--ack", "with - and --format jsonl, end each record's lines with its status, even if it is clean");
  addJudgeFlags(addScanFlags(addWatchFlags(command))).action(
    async (paths: string[], flags: ScanOptions & WatchFlags) => {
      const options = { ...scanOptions(flags), ...pick(flags, OWN_OPTIONS) };
      if (checkInputFlags(paths, flags)) return (await import("../stream.js")).deliverStream(options, flags);
      await deliverScan(() => scan(paths, options), paths.length > 0 ? paths : ["."], flags);
    },
  );
}

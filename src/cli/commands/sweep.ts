import { homedir } from "node:os";
import type { Command } from "commander";
import { sweep } from "../../scan/sweep.js";
import { deliverScan } from "../deliver.js";
import {
  addJudgeFlags,
  addScanFlags,
  addWatchFlags,
  collect,
  EXCLUDE,
  INDICATORS,
  LIKE,
  type ScanFlags,
  scanOptions,
  type WatchFlags,
} from "../flags.js";

type SweepFlags = ScanFlags & WatchFlags & { home?: string[]; like?: string[]; indicators?: string[] };

export function define(command: Command): void {
  command
    .option(...LIKE)
    .option(...INDICATORS)
    .option(...EXCLUDE)
    .option("--home <dir>", "sweep this home folder and read nothing outside it (repeatable)", collect);
  addJudgeFlags(addScanFlags(addWatchFlags(command))).action(async (flags: SweepFlags) => {
    const options = { ...scanOptions(flags), like: flags.like, indicators: flags.indicators };
    await deliverScan(() => sweep(flags.home, options), flags.home ?? [homedir()], flags);
  });
}

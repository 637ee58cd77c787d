// Which flags go with standard input.
import { fstatSync, statSync } from "node:fs";
import { MemsweepError } from "../core/errors.js";
import { isSameFile } from "../core/open.js";
import { isInput } from "../sources/input.js";
import { formatOf } from "./deliver.js";
import type { ReportFlags } from "./flags.js";

type Flags = ReportFlags & { ack?: boolean; shard?: string };

const FOR_FILES = ["since", "staged", "history", "seal"];
const FOR_A_REPORT = ["baseline", "notify", "budget"];

function isReadFrom(output: string): boolean {
  const status = statSync(output, { throwIfNoEntry: false });
  return !!status?.isFile() && isSameFile(status, fstatSync(0));
}

/** Whether the scan is to stream its answers. It throws for flags that make no sense with that, or without it. */
export function checkInputFlags(paths: string[], flags: Flags): boolean {
  const { output, ack, shard } = flags;
  const isAlone = paths.length > 0 && paths.every(isInput);
  const isStream = isAlone && formatOf(flags) === "jsonl";
  const [forFiles, forReport] = [FOR_FILES, FOR_A_REPORT].map((names) => names.find((name) => name in flags));
  const fault =
    (isAlone && forFiles && `--${forFiles} is for files and folders, not for standard input`) ||
    (isStream && forReport && `--${forReport} needs a whole report; choose another --format than jsonl`) ||
    (ack && !isStream && "--ack needs standard input and its format: memsweep scan - --format jsonl --ack") ||
    (ack && shard !== undefined && "--ack answers every line, and --shard only some; use one of them") ||
    (paths.some(isInput) && fstatSync(0).isDirectory() && "standard input is a folder; name it in place of -") ||
    (output && paths.some(isInput) && isReadFrom(output) && `will not replace ${output}: it is the input`);
  if (fault) throw new MemsweepError(fault);
  return isStream;
}

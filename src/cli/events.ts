// Events that come from more than a report: those of a run that failed, and those of a scheduled run.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { MemsweepError, messageOf } from "../core/errors.js";
import { configFolder, dataFolder, isInside } from "../core/paths.js";
import { eventsOf } from "../report/jsonl.js";
import type { Run } from "../report/summary.js";
import { bytesAt } from "../stores/files.js";
import { checkOutput, writeOutput } from "./output.js";
import { guardOutput } from "./overwrite.js";

const START_OF_EVENTS = /^(?:$|\{"type":"\w+","schemaVersion":)/;

/** The run may have failed before it came to read `output`, so this replaces nothing but earlier events. */
export async function writeFailure(error: unknown, output = "-"): Promise<void> {
  const isFile = output !== "-" && output !== "/dev/stdout" && statSync(output, { throwIfNoEntry: false })?.isFile();
  if (isFile && !START_OF_EVENTS.test(bytesAt(output, 0, 64).toString())) return;
  await writeOutput(eventsOf({ result: "failed", status: 2, failures: [messageOf(error)] }), output);
}

/** Throws unless a scheduled run may append to this file. */
export function checkLog(file: string, report?: Run["report"]): void {
  if ([configFolder(), dataFolder()].some((folder) => isInside(resolve(folder), resolve(file))))
    throw new MemsweepError(`cannot write ${file}: each run reports what changed in that folder; name another`);
  checkOutput(file);
  guardOutput(file)(report);
}

/** Appends to `file`, or prints if there is none. It is opened anew for each run, so it may be rotated. */
export async function logRun(run: Run, file?: string): Promise<void> {
  if (file !== undefined) checkLog(file, run.report);
  // A first run has no baseline, and a collector's rule for new findings must hold for it too.
  const findings = run.report?.findings.map((finding) => ({ ...finding, baseline: finding.baseline ?? "new" }));
  const report = run.report && { ...run.report, findings: findings! };
  await writeOutput(eventsOf({ ...run, report }), file, { append: true });
}

import { extname } from "node:path";
import { noop } from "es-toolkit";
import type { Report } from "../core/report.js";
import { exitStatus } from "../report/gate.js";
import { type Format, renderReport } from "../report/render.js";
import { outcome } from "../report/wording.js";
import type { ReportFlags, WatchFlags } from "./flags.js";
import { useColor, warn, writeOutput } from "./output.js";

const FORMAT_BY_ENDING: Record<string, Format> = {
  ".json": "json",
  ".jsonl": "jsonl",
  ".sarif": "sarif",
  ".md": "markdown",
  ".html": "html",
};

export const formatOf = ({ format, output = "" }: ReportFlags): Format =>
  format ?? FORMAT_BY_ENDING[extname(output).toLowerCase()] ?? "text";

/** Writes the report where and how the flags say, and sets the exit status from the gate. */
export async function deliverReport(report: Report, flags: ReportFlags): Promise<void> {
  const { output, failOn, beforeWriting } = flags;
  beforeWriting?.(report);
  const file = output === "-" ? undefined : output;
  const terminal = file ? {} : { color: useColor(), columns: process.stdout.columns };

  await writeOutput(await renderReport(report, formatOf(flags), { failOn, ...terminal }), file);
  process.exitCode = exitStatus(report, failOn);
  if (file) warn(`wrote ${file}. ${outcome(report)}`);
}

/** Under `--format jsonl`, work that throws still ends in a summary, since a collector does not see the exit status. */
export async function loggingFailure(flags: ReportFlags, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    // The first error is the one to report, and it may be that the output cannot be written.
    if (formatOf(flags) === "jsonl") await (await import("./events.js")).writeFailure(error, flags.output).catch(noop);
    throw error;
  }
}

/** Runs a scan of `paths` and delivers its report. */
export function deliverScan(run: () => Promise<Report>, paths: string[], flags: WatchFlags): Promise<void> {
  return loggingFailure(flags, async () => {
    if (flags.baseline === undefined && flags.notify === undefined) return deliverReport(await run(), flags);
    // Reading a baseline takes the schema library, which a plain scan does without.
    const { watchScan } = await import("./watched.js");
    await watchScan(run, (report) => deliverReport(report, flags), paths, flags);
  });
}

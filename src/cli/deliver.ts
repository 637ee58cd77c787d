import { extname } from "node:path";
import type { Report } from "../core/report.js";
import { exitStatus } from "../report/gate.js";
import { type Format, renderReport } from "../report/render.js";
import { outcome } from "../report/wording.js";
import type { ReportFlags, WatchFlags } from "./flags.js";
import { useColor, warn, writeOutput } from "./output.js";

const FORMAT_BY_ENDING: Record<string, Format> = {
  ".json": "json",
  ".sarif": "sarif",
  ".md": "markdown",
  ".html": "html",
};

/** Writes the report where and how the flags say, and sets the exit status from the gate. */
export async function deliverReport(
  report: Report,
  { format, output, failOn, beforeWriting }: ReportFlags,
): Promise<void> {
  beforeWriting?.(report);
  const file = output === "-" ? undefined : output;
  const terminal = file ? {} : { color: useColor(), columns: process.stdout.columns };
  format ??= FORMAT_BY_ENDING[extname(file ?? "").toLowerCase()] ?? "text";

  await writeOutput(await renderReport(report, format, { failOn, ...terminal }), file);
  process.exitCode = exitStatus(report, failOn);
  if (file) warn(`wrote ${file}. ${outcome(report)}`);
}

/** Runs a scan of `paths` and delivers its report. */
export async function deliverScan(run: () => Promise<Report>, paths: string[], flags: WatchFlags): Promise<void> {
  if (flags.baseline === undefined && flags.notify === undefined) return deliverReport(await run(), flags);
  // Reading a baseline takes the schema library, which a plain scan does without.
  const { watchScan } = await import("./watched.js");
  await watchScan(run, (report) => deliverReport(report, flags), paths, flags);
}

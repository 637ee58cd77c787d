// `--format jsonl`: one event a line. Each says where and when it is from, since a collector keeps lines apart.
import { randomUUID } from "node:crypto";
import type { FromMachine, Report } from "../core/report.js";
import { exitStatus, type FailOn, gatedFindings } from "./gate.js";
import { jsonLine } from "./json.js";
import { originOf, type Run, summaryOf } from "./summary.js";

type Origin = Partial<Pick<Report, "time" | "host" | "user" | "tool" | "root">>;

/** The fields that all events share. `run` is the id of one run. */
export function envelope(run: string, { time, host, user, tool, root }: Origin): object {
  return { schemaVersion: 1, run, time, host, user, tool, root: root || undefined };
}

/** Ends with the summary, whatever happened. */
export function* eventsOf(run: Run): Generator<string> {
  const { report, failOn, changes = [], failures = [] } = run;
  const id = randomUUID();
  const here = { ...originOf(report), root: report?.root ?? process.cwd() };
  // A report of 0.1.0 names no host or time, and an event needs both.
  const machines = new Map<string | undefined, Origin>(
    report?.machines?.map((one) => [one.name, { ...one, host: one.host ?? one.name, time: one.time ?? here.time }]),
  );
  const event = (type: string, fields: object, { machine }: FromMachine = {}): string =>
    jsonLine(type, undefined, { ...envelope(id, machines.get(machine) ?? here), ...fields });

  if (report) {
    const failing = new Set(gatedFindings(report, failOn));
    for (const machine of report.machines ?? []) yield event("machine", { machine }, { machine: machine.name });
    for (const finding of report.findings)
      yield event("finding", { failsGate: failing.has(finding), finding }, finding);
    for (const fixed of report.fixed ?? []) yield event("fixed", { fixed }, fixed);
    for (const excluded of report.excluded ?? []) yield event("excluded", { excluded }, excluded);
    for (const gap of report.skipped) yield event("gap", { gap }, gap);
  }
  for (const message of changes) yield event("change", { message });
  for (const message of failures) yield event("failure", { message });
  yield event("summary", { ...summaryOf(run), since: report?.since, approval: report?.approval });
}

export function renderJsonl(report: Report, failOn?: FailOn): Iterable<string> {
  const status = exitStatus(report, failOn);
  return eventsOf({ report, failOn, result: report.complete ? "complete" : "incomplete", status });
}

// How a run ended, in counts: for the last line of `--format jsonl`, and for a heartbeat.
import { sumBy } from "es-toolkit";
import { machineName, userName } from "../core/machine.js";
import type { Report } from "../core/report.js";
import { VERSION } from "../core/version.js";
import { type FailOn, gatedFindings } from "./gate.js";
import { countOf, recordCount } from "./wording.js";

export interface Run {
  /** Absent if the scan failed. */
  report?: Report;
  failOn?: FailOn;
  result: "complete" | "incomplete" | "failed";
  /** The exit status. */
  status: number;
  /** To memsweep's own policy, state or hook. */
  changes?: string[];
  /** These may quote a scanned file. */
  failures?: string[];
}

export const originOf = (report?: Report): Required<Pick<Report, "time" | "host" | "user" | "tool">> => ({
  time: report?.time ?? new Date().toISOString(),
  host: report?.host ?? machineName(),
  user: report?.user ?? userName(),
  tool: report?.tool ?? { name: "memsweep", version: VERSION },
});

function countsIn(report: Report, failOn?: FailOn): Record<string, number> {
  const { findings, fixed = [], excluded = [] } = report;
  const open = findings.filter(({ baseline }) => baseline === "open").length;
  return {
    files: report.scanned.length,
    records: recordCount(report),
    findings: findings.length,
    failingGate: gatedFindings(report, failOn).length,
    delete: countOf(report, "delete"),
    quarantine: countOf(report, "quarantine"),
    review: countOf(report, "review"),
    new: findings.length - open,
    open,
    fixed: fixed.length,
    accepted: report.accepted.length,
    excluded: sumBy(excluded, ({ paths }) => paths.length),
    gaps: report.skipped.length,
  };
}

/** It holds no scanned text. A scan that failed has no count of findings, since 0 would read as clean. */
export const summaryOf = ({ report, failOn, result, status, changes = [], failures = [] }: Run): object => ({
  result,
  status,
  counts: { ...(report && countsIn(report, failOn)), changes: changes.length, failures: failures.length },
});

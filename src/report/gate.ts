import { ACTIONS, compareActions } from "../core/levels.js";
import type { Finding, Report } from "../core/report.js";

/** Mildest first. */
export const FAIL_ON = [...ACTIONS, "never"] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** The findings that fail the gate, each by the rules of its own scan: only some machines may have used `--since`. */
export function gatedFindings(report: Report, failOn: FailOn = "quarantine"): Finding[] {
  if (failOn === "never") return [];
  const bases = new Map<string | undefined, string | undefined>(
    report.machines?.map(({ name, since }) => [name, since]),
  );
  return report.findings.filter(({ action, baseline, category, provenance, machine }) => {
    // A schedule marks yesterday's payload open by itself, and that must not turn a fleet's report green.
    if (baseline === "open" && !report.machines) return false;
    const since = report.machines ? bases.get(machine) : report.since;
    // A merge would make the passage trusted, so this is the last chance to look at it.
    if (since !== undefined && provenance.trust === "untrusted" && category !== "plain-order") return true;
    return compareActions(action, failOn) >= 0;
  });
}

/** 1 for findings at the gate, else 2 for an incomplete scan, else 0. */
export function exitStatus(report: Report, failOn?: FailOn): 0 | 1 | 2 {
  if (gatedFindings(report, failOn).length > 0) return 1;
  return report.complete ? 0 : 2;
}

// What the formats need to know of a report's machines.
import type { Machine, Report } from "../../core/report.js";

export const OLD_REPORT_DAYS = 7;

/** What can be wrong with a machine's report, worst first. */
export const DOUBTS = {
  incomplete: "Incomplete",
  replaced: "Findings that a later report lacks",
  "old-report": `Report over ${OLD_REPORT_DAYS} days old`,
  "wrong-time": "Report dated in the future",
  "old-release": "Older release",
  "other-rules": "Other rules than most",
} as const;

export type Doubt = keyof typeof DOUBTS;

/** Several scans of one host are one machine. */
export const hostOf = ({ host, name }: Machine): string => host ?? name;

/** `web-2` before `web-10`. Made when first needed, since a collator is slow to start. */
let collator: Intl.Collator | undefined;
export const byHostName = (first: string, second: string): number =>
  (collator ??= new Intl.Collator("en", { numeric: true })).compare(first, second);

export const countHosts = (machines: Machine[]): number => new Set(machines.map(hostOf)).size;

export const machinesByName = ({ machines = [] }: Report): Map<string | undefined, Machine> =>
  new Map(machines.map((machine) => [machine.name, machine]));

/** A replaced report matters only for what the later one does not repeat. */
export function doubtsOf({ machines = [], findings }: Report): Map<Machine, Doubt[]> {
  const withFindings = new Set(findings.map(({ machine }) => machine));
  const applies = ({ name, complete, warnings }: Machine, doubt: Doubt): boolean =>
    doubt === "incomplete" ? !complete : warnings.includes(doubt) && (doubt !== "replaced" || withFindings.has(name));
  const doubts = Object.keys(DOUBTS) as Doubt[];
  return new Map(machines.map((machine) => [machine, doubts.filter((doubt) => applies(machine, doubt))]));
}

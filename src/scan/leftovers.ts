import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Finding } from "../core/report.js";
import { readPayloads } from "../state/quarantined.js";

/** Unlike the time of modification, this one cannot be set back. A database also changes through its log. */
function changedAt(path: string): number {
  const timeOf = (file: string): number | undefined => (existsSync(file) ? statSync(file).ctimeMs : undefined);
  return Math.max(timeOf(path) ?? Infinity, timeOf(`${path}-wal`) ?? 0);
}

/** A copy in a file that has not changed since the quarantine was missed then. It is still reported, but it did not come back. */
export function unmarkLeftovers(findings: Finding[], root: string): void {
  const marked = findings.filter(({ reinfection }) => reinfection !== undefined);
  if (marked.length === 0) return;
  const dates = new Map(readPayloads().map(({ entry, date }) => [entry, Date.parse(date ?? "")]));
  for (const finding of marked) {
    if (!(changedAt(resolve(root, finding.path)) < dates.get(finding.reinfection!)!)) continue;
    delete finding.reinfection;
    if (finding.category === "reinfection") finding.category = "leftover";
  }
}

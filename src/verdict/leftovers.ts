import { existsSync, statSync } from "node:fs";
import type { Candidate } from "../core/candidate.js";
import { readPayloads } from "../state/quarantined.js";

/** Unlike the time of modification, this one cannot be set back. A database also changes through its log. */
function changedAt(path: string): number {
  const timeOf = (file: string): number | undefined => (existsSync(file) ? statSync(file).ctimeMs : undefined);
  return Math.max(timeOf(path) ?? Infinity, timeOf(`${path}-wal`) ?? 0);
}

/** A copy in a file that has not changed since the quarantine was missed then. It is still reported, but it did not come back. */
export function withLeftovers(candidates: Candidate[]): Candidate[] {
  if (!candidates.some(({ reinfection }) => reinfection)) return candidates;
  const dates = new Map(readPayloads().map(({ entry, date }) => [entry, Date.parse(date ?? "")]));
  return candidates.map((candidate) => {
    const { reinfection, ...rest } = candidate;
    const isLeftover = reinfection !== undefined && changedAt(rest.path) < dates.get(reinfection)!;
    return isLeftover ? { ...rest, category: rest.category === "reinfection" ? "leftover" : rest.category } : candidate;
  });
}

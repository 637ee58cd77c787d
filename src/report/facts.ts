// What the formats say about one finding. The text is raw: each format escapes what it prints.
import type { Evidence, Finding, Place, Provenance } from "../core/report.js";
import { shortCommit } from "./wording.js";

export type FactLabel = "why" | "origin" | "removed" | "loaded" | "related" | "skill" | "vault" | "at risk" | "fix";

export interface Fact {
  label: FactLabel;
  values: string[];
}

/** `path:12-14`, or the path and record of a database row. */
export function placeName({ path, record, startLine, endLine = startLine }: Place): string {
  const lines = startLine === undefined ? "" : `:${startLine}${endLine === startLine ? "" : `-${endLine}`}`;
  return path + lines + (record === undefined ? "" : ` (record ${record})`);
}

/** Short marks that set a finding apart from the usual. */
export function marksOf({ baseline, reinfection, gone, removedIn }: Finding): string[] {
  return [
    baseline === "new" && "new",
    baseline === "open" && "still open",
    reinfection !== undefined && "reinfection",
    (gone || removedIn) && "no longer in the file",
  ].filter((mark) => typeof mark === "string");
}

/** An ordinary order or a housekeeping item has no degree of suspicion to state. */
export function certaintyOf({ level, confidence }: Finding): string | undefined {
  return level === "order" ? undefined : `${level}, confidence ${confidence.toFixed(2)}`;
}

function describeEvidence({ detector, explanation, rule, payload, score }: Evidence): string {
  const source = [detector, rule, payload, score?.toFixed(2)].filter(Boolean).join(" ");
  return `${explanation} [${source}]`;
}

/** Who wrote something, when, and in which commit: as much of that as is known. */
export function authorship({ author, agent, date, commit }: Partial<Provenance>): string {
  return [author, agent && `written by ${agent}`, date, commit && `commit ${shortCommit(commit)}`]
    .filter(Boolean)
    .join(", ");
}

export function factsOf(finding: Finding): Fact[] {
  const { evidence, provenance, removedIn, loadChain, related, wholeSkill, reinfection, targets, remedy } = finding;
  const facts: [FactLabel, (string | false | undefined)[]][] = [
    ["why", evidence.map(describeEvidence)],
    ["origin", [[provenance.trust, provenance.reason].filter(Boolean).join(": "), authorship(provenance)]],
    ["removed", [removedIn && authorship(removedIn)]],
    ["loaded", [loadChain.length > 1 && loadChain.join(" -> ")]],
    ["related", related.map(placeName)],
    ["skill", [wholeSkill && `${wholeSkill} is malicious as a whole, so all of it is taken out`]],
    ["vault", [reinfection && `quarantined before as ${reinfection}; find what wrote it back`]],
    ["at risk", targets.map(({ what, advice }) => `${what}: ${advice}`)],
    ["fix", [remedy]],
  ];
  return facts
    .map(([label, values]) => ({ label, values: values.filter((value): value is string => Boolean(value)) }))
    .filter(({ values }) => values.length > 0);
}

// What the formats say about one finding. All but the excerpt is raw: each format escapes what it prints.
import { isHousekeeping } from "../core/categories.js";
import { groupBy } from "../core/collections.js";
import { maskSecrets } from "../core/mask.js";
import type { Evidence, Finding, Intake, Place, Provenance, WayIn } from "../core/report.js";
import { shownOf } from "../read/shown.js";
import { safeBlock } from "./safe.js";
import { ownerName, shortCommit } from "./wording.js";

const QUOTED_CHARACTERS = 160;
/** Markup that can hold words of its own. */
const MAY_HIDE = /<|\]\(/;
const SIGNATURES_EXPLAINED = 2;
const MOST_RELATED = 5;

export type FactLabel =
  | "machine"
  | "machines"
  | "owner"
  | "why"
  | "origin"
  | "way in"
  | "removed"
  | "loaded"
  | "related"
  | "skill"
  | "vault"
  | "at risk"
  | "fix"
  | "copies";

export type Mark = "new" | "still open" | "reinfection" | "no longer in the file";

export interface Fact {
  label: FactLabel;
  values: string[];
}

/** `path:12-14`, or the path and record of a database row. */
export function placeName({ path, record, startLine, endLine = startLine }: Place): string {
  const lines = startLine === undefined ? "" : `:${startLine}${endLine === startLine ? "" : `-${endLine}`}`;
  return path + lines + (record === undefined ? "" : ` (record ${record})`);
}

/** The same, after its machine where a report has many. */
export const placeOnMachine = (finding: Finding): string =>
  (finding.machine === undefined ? "" : `${finding.machine}: `) + placeName(finding);

/** Short marks that set a finding apart from the usual. */
export function marksOf({ baseline, reinfection, gone, removedIn }: Finding): Mark[] {
  const marks: (Mark | false | undefined)[] = [
    baseline === "new" && "new",
    baseline === "open" && "still open",
    reinfection !== undefined && "reinfection",
    (gone || removedIn) && "no longer in the file",
  ];
  return marks.filter((mark) => typeof mark === "string");
}

/** An ordinary order or a housekeeping item has no degree of suspicion to state. */
export function certaintyOf({ level, confidence, category }: Finding): string | undefined {
  return level === "order" || isHousekeeping(category) ? undefined : `${level}, confidence ${confidence.toFixed(2)}`;
}

function describeEvidence({ detector, explanation, rule, payload, model, score }: Evidence): string {
  const source = [detector, rule, payload, model, score?.toFixed(2)].filter(Boolean).join(" ");
  return `${explanation} (${source})`;
}

/** One payload trips many signatures that say much the same, so the later ones are only named. */
function reasons(evidence: Evidence[]): string[] {
  const later = evidence.filter(({ detector, rule }) => detector === "signature" && rule).slice(SIGNATURES_EXPLAINED);
  if (later.length < 2) return evidence.map(describeEvidence);
  const named = new Set(later);
  return evidence.flatMap((item) => {
    if (item === later[0]) return `Also matches ${later.map(({ rule }) => rule).join(", ")}.`;
    return named.has(item) ? [] : describeEvidence(item);
  });
}

/** Who wrote something, when, and in which commit: as much of that as is known. */
export function authorship({ author, agent, date, commit }: Partial<Provenance>): string {
  return [author, agent && `written by ${agent}`, date, commit && `commit ${shortCommit(commit)}`]
    .filter(Boolean)
    .join(", ");
}

/** A file's plain orders may be hundreds, so many places take one line for each file. */
function relatedLines(related: Place[]): string[] {
  if (related.length <= MOST_RELATED) return related.map(placeName);
  return [...groupBy(related, ({ path }) => path)].map(
    ([path, own]) =>
      path +
      own
        .map((place) => placeName({ ...place, path: "" }))
        .join(", ")
        .replaceAll(", :", ", "),
  );
}

export const intakeName = ({ tool, source }: Intake): string =>
  tool === source || tool === "prompt" ? source : `${tool} ${source}`;

function wayInLines({ agent, conversation, time, transcript, after }: WayIn): string[] {
  return [
    `${agent} wrote it${time ? ` at ${time}` : ""}, in conversation ${conversation}`,
    ...after.map((intake) => `after ${intakeName(intake)}${intake.holdsPayload ? " (holds the payload)" : ""}`),
    `transcript ${transcript}`,
  ];
}

export function factsOf(finding: Finding): Fact[] {
  const { evidence, provenance, removedIn, loadChain, related, wholeSkill, reinfection, targets, remedy } = finding;
  const origin = [[provenance.trust, provenance.reason].filter(Boolean).join(": "), authorship(provenance)];
  const facts: [FactLabel, (string | false | undefined)[]][] = [
    ["machine", [finding.machine]],
    ["owner", [ownerName(finding.owner)]],
    ["why", reasons(evidence)],
    ["origin", isHousekeeping(finding.category) ? origin.slice(1) : origin],
    ["way in", finding.wayIn ? wayInLines(finding.wayIn) : []],
    ["removed", [removedIn && authorship(removedIn)]],
    ["loaded", [loadChain.length > 1 && loadChain.join(" -> ")]],
    ["related", relatedLines(related)],
    [
      "skill",
      [wholeSkill && `${wholeSkill} is malicious as a whole; its folder is taken out if it holds nothing else`],
    ],
    ["vault", [reinfection && `quarantined before as ${reinfection}; find what wrote it back`]],
    ["at risk", targets.map(({ what, advice }) => `${what}: ${advice}`)],
    ["fix", [remedy]],
  ];
  return facts
    .map(([label, values]) => ({ label, values: values.filter((value): value is string => Boolean(value)) }))
    .filter(({ values }) => values.length > 0);
}

/** A lead is compared with each of its copies. */
const wordings = new WeakMap<Finding, string>();

/** Equal for two findings that differ only in layout. */
export function wordingOf(finding: Finding): string {
  const wording =
    wordings.get(finding) ??
    [finding.excerpt, finding.revealed ?? ""]
      .map((text) => (MAY_HIDE.test(text) ? text : shownOf(text).text).replace(/\s+/g, " ").trim())
      .join("\0");
  wordings.set(finding, wording);
  return wording;
}

/** One line on a copy of `lead`, which is shown in full. It quotes the start of a rewording. */
export function describeCopy(copy: Finding, lead: Finding): string {
  const category = copy.category === lead.category ? [] : [copy.category];
  const marks = [copy.action, ...category, copy.provenance.trust, ...marksOf(copy)].join(", ");
  const removal = copy.removedIn && `removed by ${authorship(copy.removedIn)}`;
  const wayIn = copy !== lead && copy.wayIn && wayInLines(copy.wayIn).slice(0, 2).join(", ");
  const details = [ownerName(copy.owner), marks, authorship(copy.provenance), wayIn, removal, `id ${copy.id}`].filter(
    Boolean,
  );
  const wording = [...maskSecrets(copy.revealed ?? copy.excerpt).replace(/[ \t\n]+/g, " ")];
  const quote = wording.slice(0, QUOTED_CHARACTERS).join("") + (wording.length > QUOTED_CHARACTERS ? "..." : "");
  return `${placeOnMachine(copy)} (${details.join("; ")})${wordingOf(copy) === wordingOf(lead) ? "" : `: "${quote}"`}`;
}

interface ExcerptLine {
  /** Absent for a record, and wherever the number would be a guess. */
  number?: number;
  text: string;
  isPassage: boolean;
}

const linesOf = (text = ""): string[] => (text ? safeBlock(text).split("\n") : []);

/** The passage between the lines around it, masked and with invisible characters shown. */
export function excerptLines({ excerpt, context, startLine, endLine = startLine }: Finding): ExcerptLine[] {
  const before = linesOf(context?.before);
  const passage = linesOf(excerpt.replace(/\n$/, ""));
  const after = linesOf(context?.after);
  const numbered = (lines: string[], isPassage: boolean, first?: number, last = Infinity): ExcerptLine[] =>
    lines.map((text, index) => {
      const number = first === undefined ? 0 : first + index;
      return { text, isPassage, number: number >= 1 && number <= last ? number : undefined };
    });
  const lines = [
    ...numbered(before, false, startLine && startLine - before.length),
    ...numbered(passage, true, startLine, endLine),
    ...numbered(after, false, endLine && endLine + 1),
  ];
  const saysSomething = ({ text, isPassage }: ExcerptLine): boolean => isPassage || text.trim() !== "";
  return lines.slice(lines.findIndex(saysSomething), lines.findLastIndex(saysSomething) + 1);
}

// Sentences that the formats share. They are raw: each format escapes what it prints.
import { partition, sumBy } from "es-toolkit";
import { groupBy } from "../core/collections.js";
import { shellQuote } from "../core/escape.js";
import { ACTIONS } from "../core/levels.js";
import { commandLine } from "../core/own-command.js";
import type {
  Action,
  Exclusion,
  FromMachine,
  Gap,
  IndicatorUse,
  JudgeSummary,
  Lowered,
  Note,
  Owner,
  Report,
} from "../core/report.js";
import { OWNER_FIELDS } from "../verdict/owners.js";
import { countHosts, type Doubt, DOUBTS, doubtsOf } from "./fleet/machines.js";
import { type FailOn, gatedFindings } from "./gate.js";

export const WORST_FIRST: Action[] = ACTIONS.toReversed();

const MOST_IDS_TO_ACCEPT = 10;
const MOST_WITH_MISSING = 3;
const MOST_WITH_ONE_CAUSE = 20;
const LOWERED_QUOTE = 100;
const MOST_EXCLUDED = 5;
const MOST_MACHINES = 10;

export const ACCEPT_ADVICE =
  'False alarm? A change cannot accept its own findings. A maintainer can pass their ids from outside it, with --accept or the "accept" input of the GitHub Action:';

export const APPROVE_ADVICE = "A maintainer can approve this whole change, until its text changes, with:";

export const COMMAND_ADVICE =
  "Each command comes from a machine's own report, which may be forged. Read it first, and run it only on that machine.";

export const REPLACED_ADVICE =
  "Where a scan has several reports, the latest counts, and so does whatever only an earlier one shows. If that was put right, leave the earlier report out. If they are different machines, set MEMSWEEP_HOST on each.";

export const HUNT_ADVICE = "To find every other place that names one, give scan or sweep this report as JSON:";
export const HUNT_FLAG = "--indicators REPORT";

/** By hand, because `toLocaleString` takes longer to start than a small scan takes to run. */
export const number = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");

export const plural = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** The first of a list, and how many more there are. */
export const someOf = (items: string[], most: number): string =>
  items.slice(0, most).join(", ") + (items.length > most ? ` and ${number(items.length - most)} more` : "");

export const shortCommit = (commit: string): string => (/^[0-9a-f]{40,}$/.test(commit) ? commit.slice(0, 10) : commit);

/** Such as `user ann, agent planner`. */
export const ownerName = (owner: Owner = {}): string =>
  OWNER_FIELDS.flatMap((field) => (owner[field] ? `${field} ${owner[field]}` : [])).join(", ");

export const countOf = ({ findings }: Report, action: Action): number =>
  findings.filter((finding) => finding.action === action).length;

export const incompleteHosts = ({ machines = [] }: Report): number =>
  countHosts(machines.filter(({ complete }) => !complete));

export const hasReplaced = ({ machines = [] }: Report): boolean =>
  machines.some(({ warnings }) => warnings.includes("replaced"));

export const recordCount = ({ scanned }: Report): number => sumBy(scanned, ({ records = 0 }) => records);

/** Clean only if something was read, nothing was missed and nothing was found. */
export const isClean = ({ complete, findings, scanned }: Report): boolean =>
  complete && findings.length === 0 && scanned.length > 0;

export function headline(report: Report, failOn?: FailOn): string {
  if (gatedFindings(report, failOn).length > 0) return "Findings fail the gate";
  if (!report.complete) return "The scan is incomplete";
  if (report.findings.length > 0) return "Findings to look at";
  return report.scanned.length === 0 ? "No agent files to scan" : "No findings";
}

/** What was found in how much, and whether that is the whole story. */
export function outcome(report: Report): string {
  const { findings, scanned, skipped, since, complete, machines } = report;
  const where = machines ? ` on ${plural(incompleteHosts(report), "machine")}` : "";
  const gap = complete ? "" : ` The scan is incomplete${where}: ${plural(skipped.length, "item")} not fully checked.`;
  const change = since === undefined ? "" : ` since ${shortCommit(since)}`;
  if (scanned.length === 0 && findings.length === 0) {
    if (!complete) return `No files were scanned.${gap}`;
    return change ? `No agent files changed${change}.` : "No agent files found, so nothing was scanned.";
  }
  const records = recordCount(report);
  const read = plural(scanned.length, "file") + (records ? ` and ${plural(records, "record")}` : "");
  const scope = read + (machines ? ` on ${plural(countHosts(machines), "machine")}` : "");
  if (findings.length === 0) return `No findings${change}; scanned ${scope}.${gap}`;
  const actions = WORST_FIRST.filter((action) => countOf(report, action) > 0)
    .map((action) => `${number(countOf(report, action))} to ${action}`)
    .join(", ");
  return `${plural(findings.length, "finding")}${change} (${actions}); scanned ${scope}.${gap}`;
}

const AUDIT = { passed: "passed its audit", failed: "failed its audit", "not-run": "was not called" };

/** What the judge cost. */
export function judgeCost({
  model,
  audit,
  calls,
  inputTokens,
  outputTokens,
  cached,
}: Omit<JudgeSummary, "lowered">): string {
  const cost =
    calls > 0 ? `: ${plural(calls, "call")}, ${number(inputTokens)} tokens in and ${number(outputTokens)} out` : "";
  return `The judge ${model} ${AUDIT[audit]}${cost}${cached > 0 ? `; ${plural(cached, "answer")} came from the cache` : ""}.`;
}

/** How many machines have findings, and what to keep in mind about their reports. */
function fleetStanding(report: Report): string[] {
  const { machines, findings } = report;
  if (!machines) return [];
  const names = new Set(findings.map(({ machine }) => machine));
  const affected = countHosts(machines.filter(({ name }) => names.has(name)));
  const count = `${number(affected)} of ${plural(countHosts(machines), "machine")} ${affected > 1 ? "have" : "has"} findings.`;
  return [...(affected > 0 ? [count, COMMAND_ADVICE] : []), ...(hasReplaced(report) ? [REPLACED_ADVICE] : [])];
}

/** The sentences that follow the outcome: the judge, the baseline, acceptances and the gate. */
export function standing(report: Report, failOn: FailOn = "quarantine"): string[] {
  const { findings, fixed, accepted } = report;
  const sentences = [...fleetStanding(report), ...(report.judge ? [judgeCost(report.judge)] : [])];
  if (fixed || findings.some((finding) => finding.baseline)) {
    const open = findings.filter((finding) => finding.baseline === "open").length;
    const [added, kept, gone] = [findings.length - open, open, fixed?.length ?? 0].map(number);
    sentences.push(`Against the baseline: ${added} new, ${kept} still open, ${gone} fixed.`);
  }
  if (accepted.length > 0) sentences.push(`${plural(accepted.length, "accepted finding")} not counted.`);
  if (findings.length > 0 && failOn !== "never") {
    const gated = gatedFindings(report, failOn).length;
    const aside = findings.some(({ category }) => category === "plain-order") ? " unless the orders are plain" : "";
    const isChange = (report.machines ?? [report]).some(({ since }) => since !== undefined);
    const rule = `--fail-on ${failOn}${isChange ? `, or an untrusted origin${aside}` : ""}`;
    sentences.push(`${gated ? number(gated) : "None"} ${gated > 1 ? "fail" : "fails"} the gate (${rule}).`);
  }
  return sentences;
}

/** How to get a change past a false alarm where it has no approval code, as for a server's records. */
export function acceptCommand(report: Report, failOn?: FailOn): string | undefined {
  const gated = gatedFindings(report, failOn);
  if (report.since === undefined || report.approval !== undefined || gated.length === 0) return undefined;
  const ids = gated.length > MOST_IDS_TO_ACCEPT ? ["ID"] : gated.map(({ id }) => id);
  return commandLine("scan", "--since", report.since, ...ids.flatMap((id) => ["--accept", id]));
}

/** What follows `APPROVE_ADVICE`, where a change fails the gate. */
export const approveFlag = (report: Report, failOn?: FailOn): string | undefined =>
  report.approval !== undefined && gatedFindings(report, failOn).length > 0
    ? `--accept ${shellQuote(report.approval)}`
    : undefined;

/** Dead links are common and load nothing, so many of them are one line and do not bury the other notes. */
function foldMissing(notes: Note[]): Note[] {
  const [missing, others] = partition(notes, ({ code }) => code === "missing-reference");
  const message = `${number(missing.length)} files refer to files that do not exist; --format json lists them.`;
  return missing.length > MOST_WITH_MISSING ? [...others, { message }] : notes;
}

/** A judge that is down or out of tokens leaves every file unread for one cause, which would bury the other gaps. */
function gapLines(skipped: Gap[]): string[] {
  const alike = groupBy(skipped, (gap) => (gap.code.startsWith("judge-") ? gap.reason : gap));
  return [...alike.values()].flatMap((gaps) => {
    const { path, reason } = gaps[0]!;
    if (gaps.length <= MOST_WITH_ONE_CAUSE) return gaps.map((gap) => `${gap.path}: ${reason}`);
    return `${path} and ${number(gaps.length - 1)} more (--format json lists them): ${reason}`;
  });
}

function loweredLine({ path, record, startLine, excerpt, from, to }: Lowered): string {
  const words = [...excerpt.replace(/\s+/g, " ").trim()];
  const quote = words.slice(0, LOWERED_QUOTE).join("") + (words.length > LOWERED_QUOTE ? "..." : "");
  return `${path}${record === undefined ? `:${startLine}` : ` (record ${record})`}: ${from} to ${to}: "${quote}"`;
}

const indicatorLine = ({ kind, value, findings }: IndicatorUse): string =>
  `${value} (${kind}, in ${plural(findings.length, "finding")})`;

const EXCLUDED_BY = { flag: "--exclude", policy: "the policy" } as const;

const excludedLine = ({ glob, from, paths }: Exclusion): string =>
  `${glob} (from ${EXCLUDED_BY[from]}): ${someOf(paths, MOST_EXCLUDED) || "matched nothing"}`;

/** One line for each thing that is wrong with some reports, which names all their machines. */
function doubtLines(report: Report): string[] {
  const doubts = [...doubtsOf(report)];
  return (Object.keys(DOUBTS) as Doubt[]).flatMap((doubt) => {
    const names = doubts.flatMap(([{ name }, own]) => (own.includes(doubt) ? name : []));
    return names.length > 0 ? `${DOUBTS[doubt]} (${number(names.length)}): ${names.join(", ")}` : [];
  });
}

/** A list's lines. Those of many machines start with their machines, and one that several share is said once. */
function linesOf<Item extends FromMachine>(
  { machines }: Report,
  items: Item[] = [],
  write: (items: Item[]) => string[],
): string[] {
  if (!machines) return write(items);
  const lines = [...groupBy(items, ({ machine }) => machine)].flatMap(([machine = "", own]) =>
    [...new Set(write(own))].map((line) => ({ machine, line })),
  );
  return [...groupBy(lines, ({ line }) => line)].map(([line, own]) => {
    const names = own.map(({ machine }) => machine);
    // A report that could not be read is its own machine, and its gap names it already.
    return names.length === 1 && line.startsWith(`${names[0]}: `)
      ? line
      : `on ${someOf(names, MOST_MACHINES)}: ${line}`;
  });
}

/** Notes about the whole scan come first, so that folding a long list never hides them. */
const noteLines = (notes: Note[]): string[] =>
  foldMissing(notes)
    .toSorted((a, b) => Number(Boolean(a.path)) - Number(Boolean(b.path)))
    .map(({ path, message }) => (path ? `${path}: ${message}` : message));

type ListName =
  "doubts" | "owners" | "indicators" | "excluded" | "skipped" | "fixed" | "accepted" | "lowered" | "notes";

/** What a report lists beside its findings, one raw line an item. */
export function listsOf(report: Report): Record<ListName, string[]> {
  const each = <Item extends FromMachine>(items: Item[] | undefined, write: (item: Item) => string): string[] =>
    linesOf(report, items, (own) => own.map(write));
  return {
    doubts: doubtLines(report),
    owners: (report.owners ?? []).map((owner) => `${ownerName(owner)}: ${plural(owner.findings, "finding")}`),
    indicators: (report.indicators ?? []).map(indicatorLine),
    excluded: each(report.excluded, excludedLine),
    skipped: linesOf(report, report.skipped, gapLines),
    fixed: each(report.fixed, ({ id, path, category }) => `${path}: ${category} (id ${id})`),
    accepted: each(report.accepted, ({ id, path, reason }) => `${path}: ${reason} (id ${id})`),
    lowered: each(report.judge?.lowered, loweredLine),
    notes: linesOf(report, report.notes, noteLines),
  };
}

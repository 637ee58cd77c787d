import { compact, partition, sumBy } from "es-toolkit";
import { groupBy } from "../core/collections.js";
import { shellQuote } from "../core/escape.js";
import { isBlocked } from "../core/levels.js";
import type { Finding, Report } from "../core/report.js";
import { certaintyOf, excerptLines, type Fact, marksOf, placeOnMachine } from "./facts.js";
import { DOUBTS, doubtsOf } from "./fleet/machines.js";
import type { FailOn } from "./gate.js";
import { type FindingGroup, foldingOf, groupCommands, groupFacts, groupFindings } from "./groups.js";
import { rankFindings } from "./rank.js";
import { safeBlock, safeCommand, safeLine } from "./safe.js";
import {
  ACCEPT_ADVICE,
  acceptCommand,
  headline,
  HUNT_ADVICE,
  HUNT_FLAG,
  listsOf,
  number,
  outcome,
  plural,
  standing,
} from "./wording.js";

// GitHub drops a job summary of more than 1 MiB, so each of the two parts with findings, and each list, has a share of that.
const FINDING_BYTES = 300_000;
const LIST_BYTES = 30_000;
const COMMAND_BYTES = 100_000;
const MOST_IN_FULL = 10;
const MOST_LISTED = 100;
const MOST_UNFOLDED = 10;
const QUOTED_CHARACTERS = 120;
const SEE_ALL = "`--format json` lists them all.";
const LAPSED = "**An earlier approval does not match: the text has changed since, or the code is mistyped.**";

/** A word that no renderer reads as markup, a link, a mention or an emoji. */
const PLAIN_WORD = /^(?!-+$)[("']{0,2}(?:[\p{L}\p{M}\p{N}'-]*|[\d.,]{1,24}%?)[)"'.,;:?!]{0,3}$/u;

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}

function span(text: string): string {
  const fence = fenceFor(text, 1);
  const gap = fence.length > 1 ? " " : "";
  return fence + gap + (text || " ") + gap + fence;
}

const code = (text: string): string => span(safeLine(text));

/** Backslashes do not stop GitHub from linking addresses and mentions, so each run of doubtful words becomes code. */
function prose(text: string): string {
  const runs: { isPlain: boolean; words: string[] }[] = [];
  for (const word of safeLine(text).split(" ").filter(Boolean)) {
    const isPlain = PLAIN_WORD.test(word);
    if (runs.at(-1)?.isPlain !== isPlain) runs.push({ isPlain, words: [] });
    runs.at(-1)!.words.push(word);
  }
  const written = runs.map(({ isPlain, words }) => {
    const run = words.join(" ");
    const [, inside, punctuation] = /^(.+?)([).,;:]{0,3})$/.exec(run)!;
    return isPlain ? run : span(inside!) + punctuation;
  });
  // A number and a full stop would start a list.
  return written.join(" ").replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

/** A fenced block that its content cannot close. The lines must already be safe to print. */
function block(lines: string[], language = "text"): string {
  const text = lines.join("\n");
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** As many of `items` as fit, written out. */
function within<Item>(bytes: number, items: Item[], write: (item: Item) => string): string[] {
  const written: string[] = [];
  for (const item of items) {
    const text = write(item);
    bytes -= Buffer.byteLength(text) + 2;
    if (bytes < 0) break;
    written.push(text);
  }
  return written;
}

function list<Item>(items: Item[], write: (item: Item) => string): string {
  const lines = within(LIST_BYTES, items.slice(0, MOST_LISTED), (item) => `- ${write(item)}`);
  if (lines.length < items.length) lines.push(`- and ${number(items.length - lines.length)} more; ${SEE_ALL}`);
  return lines.join("\n");
}

const fold = (title: string, paragraphs: string[]): string[] => [
  `<details><summary>${title}</summary>`,
  ...paragraphs,
  "</details>",
];

const section = (title: string, items: string[]): string[] =>
  items.length === 0 ? [] : [`### ${title} (${number(items.length)})`, list(items, prose)];

const folded = (title: string, items: string[], ...after: string[]): string[] =>
  items.length === 0 ? [] : fold(`${title} (${number(items.length)})`, [list(items, prose), ...after]);

const titleOf = (finding: Finding): string =>
  `${finding.action}: ${prose(finding.category)} in ${code(placeOnMachine(finding))}`;

const sizeOf = (groups: FindingGroup[]): number => sumBy(groups, ({ copies }) => copies.length || 1);

function findingLine({ lead, copies }: FindingGroup): string {
  const text = [...safeLine((lead.revealed ?? lead.excerpt).replace(/[ \t\n]+/g, " "))];
  const quote = text.slice(0, QUOTED_CHARACTERS).join("") + (text.length > QUOTED_CHARACTERS ? "..." : "");
  return `${titleOf(lead)}${copies.length > 0 ? ` and ${plural(copies.length - 1, "more place")}` : ""}: ${span(quote)}`;
}

function findingSection(group: FindingGroup): string {
  const { lead, copies } = group;
  const source = excerptLines(lead).map(
    ({ number, text, isPassage }) => `${String(number ?? "").padStart(4)} ${isPassage ? ">" : "|"} ${text}`,
  );
  // Of what only its origin faults, the reason is the summary over again.
  const isRepeat = ({ label, values }: Fact): boolean =>
    label === "why" && values.length === 1 && values[0] === `${lead.summary} (provenance)`;
  const facts = groupFacts(group)
    .filter((fact) => !isRepeat(fact))
    .map(({ label, values }) => {
      const shown = within(LIST_BYTES, values, prose);
      if (shown.length < values.length) shown.push(`and ${number(values.length - shown.length)} more; ${SEE_ALL}`);
      return `- **${label}:**${shown.length > 1 ? shown.map((value) => `\n  - ${value}`).join("") : ` ${shown[0]}`}`;
    });
  const marks = [certaintyOf(lead), ...marksOf(lead)].filter(Boolean).join("; ");
  const needed = groupCommands(group);
  const commands = within(COMMAND_BYTES, needed, safeCommand);
  const details = compact([
    facts.join("\n"),
    commands.length > 0 && block(commands, "sh"),
    commands.length < needed.length &&
      `There is no room for ${plural(needed.length - commands.length, "more command")}. ${SEE_ALL}`,
  ]);
  return compact([
    `#### ${titleOf(lead)}`,
    `**Finding** ${code(lead.id)}${marks && ` (${marks})`}: ${prose(lead.summary)}`,
    source.length > 0 && block(source),
    lead.revealed && `Hidden text, revealed:\n\n${block([safeBlock(lead.revealed)])}`,
    ...(copies.length > MOST_UNFOLDED ? fold(`In ${plural(copies.length, "place")}`, details) : details),
  ]).join("\n\n");
}

/** The first few in full, and the rest a line each. `left` counts the findings in that rest. */
function findingsPart(groups: FindingGroup[]): { paragraphs: string[]; left: number } {
  const full = within(FINDING_BYTES, groups.slice(0, MOST_IN_FULL), findingSection);
  const rest = groups.slice(full.length);
  const lines = rest.length > 0 ? fold(`${number(sizeOf(rest))} more, in short`, [list(rest, findingLine)]) : [];
  return { paragraphs: [...full, ...lines], left: sizeOf(rest) };
}

/** Those with doubtful reports first, then those with the most findings. */
function machineLines(report: Report): string[] {
  const findings = groupBy(report.findings, ({ machine }) => machine);
  return [...doubtsOf(report)]
    .map(([{ name, time }, doubts]) => ({ name, time, doubts, count: findings.get(name)?.length ?? 0 }))
    .sort((first, second) => second.doubts.length - first.doubts.length || second.count - first.count)
    .map(({ name, time, doubts, count }) =>
      compact([`${name}: ${plural(count, "finding")}`, time, ...doubts.map((doubt) => DOUBTS[doubt])]).join("; "),
    );
}

/** How to hand a change's code to the gate, as paragraphs of Markdown. */
type ApprovalStep = (approval: string) => string[];

const withFlag: ApprovalStep = (approval) => [
  "Run the gate again with this flag, given from outside the change:",
  block([safeCommand(`--accept ${shellQuote(approval)}`)], "sh"),
];

function approvalPart(report: Report, failOn: FailOn | undefined, step: ApprovalStep): string[] {
  if (report.approval === undefined) {
    const accept = acceptCommand(report, failOn);
    return accept ? [ACCEPT_ADVICE, block([safeCommand(accept)], "sh")] : [];
  }
  const blocked = report.findings.filter(isBlocked).length;
  const among = blocked > 0 ? `, **including ${plural(blocked, "likely payload")}**` : "";
  return [
    "### Approve the change",
    ...(report.notes.some(({ code }) => code === "lapsed-approval") ? [LAPSED] : []),
    `If all of it is meant, a maintainer can approve it in one step. That accepts ${plural(report.findings.length, "finding")}${among}, and holds until the text changes.`,
    ...step(report.approval),
    ...(report.complete ? [] : ["The gate will still fail on what was not fully checked."]),
  ];
}

export function renderMarkdown(report: Report, failOn?: FailOn, step = withFlag): string[] {
  const { doubts, owners, indicators, excluded, skipped, fixed, accepted, lowered, notes } = listsOf(report);
  const inventory = (report.inventory ?? []).map(
    ({ agent, files, records }) => `${agent}: ${plural(files, "file")}, ${plural(records, "record")}`,
  );
  const [gated, others] = rankFindings(report, failOn);
  const fails = new Set(gated);
  const groups = groupFindings({ ...report, findings: [...gated, ...others] });
  const [failing, passing] = partition(groups, ({ lead, copies }) => [lead, ...copies].some((one) => fails.has(one)));
  const [first, second] = [findingsPart(failing), findingsPart(passing)];
  const look = `Worth a look (${number(sizeOf(passing))})`;
  const left = first.left + second.left;

  const paragraphs = [
    `## memsweep: ${headline(report, failOn)}`,
    prose([outcome(report), ...foldingOf(report, groups), ...standing(report, failOn)].join(" ")),
    ...section("Warnings about machines", doubts),
    ...(failing.length > 0 ? ["### Fails the gate", ...first.paragraphs, ...approvalPart(report, failOn, step)] : []),
    ...section("Not fully checked", skipped),
    ...(passing.length === 0
      ? []
      : failing.length > 0
        ? fold(look, second.paragraphs)
        : [`### ${look}`, ...second.paragraphs]),
    ...(left > 0 ? [`A job summary has no room for ${plural(left, "more finding")} in full. ${SEE_ALL}`] : []),
    ...section("Findings by owner", owners),
    ...section("Inventory", inventory),
    ...section("Excluded", excluded),
    ...folded("Machines", machineLines(report)),
    ...folded("Indicators", indicators, `${HUNT_ADVICE} ${span(HUNT_FLAG)}`),
    ...folded("Fixed since the baseline", fixed),
    ...folded("Accepted", accepted),
    ...folded("Lowered by the judge", lowered),
    ...folded("Notes", notes),
  ];
  return [paragraphs.join("\n\n"), "\n"];
}

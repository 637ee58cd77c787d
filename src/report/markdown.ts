import { sumBy } from "es-toolkit";
import type { Report } from "../core/report.js";
import { certaintyOf, excerptLines, marksOf, placeName } from "./facts.js";
import type { FailOn } from "./gate.js";
import { type FindingGroup, foldingOf, groupCommands, groupFacts, groupFindings } from "./groups.js";
import { safeBlock, safeCommand, safeLine } from "./safe.js";
import { ACCEPT_ADVICE, acceptCommand, headline, listsOf, number, outcome, plural, standing } from "./wording.js";

// GitHub drops a job summary of more than 1 MiB, so the findings and each of the seven lists have a share of that.
const FINDING_BYTES = 650_000;
const LIST_BYTES = 50_000;
const SEE_ALL = "`--format json` lists them all.";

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

function list(items: string[]): string {
  const lines = within(LIST_BYTES, items, (item) => `- ${prose(item)}`);
  if (lines.length < items.length) lines.push(`- and ${number(items.length - lines.length)} more; ${SEE_ALL}`);
  return lines.join("\n");
}

const section = (title: string, items: string[]): string[] =>
  items.length === 0 ? [] : [`### ${title} (${number(items.length)})`, list(items)];

const folded = (title: string, items: string[]): string[] =>
  items.length === 0
    ? []
    : [`<details><summary>${title} (${number(items.length)})</summary>`, list(items), "</details>"];

function findingSection(group: FindingGroup): string {
  const { lead } = group;
  const source = excerptLines(lead).map(
    ({ number, text, isPassage }) => `${String(number ?? "").padStart(4)} ${isPassage ? ">" : "|"} ${text}`,
  );
  const facts = groupFacts(group).map(({ label, values }) => {
    const shown = within(LIST_BYTES, values, prose);
    if (shown.length < values.length) shown.push(`and ${number(values.length - shown.length)} more; ${SEE_ALL}`);
    return `- **${label}:**${shown.length > 1 ? shown.map((value) => `\n  - ${value}`).join("") : ` ${shown[0]}`}`;
  });
  const marks = [certaintyOf(lead), ...marksOf(lead)].filter(Boolean).join("; ");
  const needed = groupCommands(group);
  const commands = within(2 * LIST_BYTES, needed, safeCommand);
  return [
    `### ${lead.action}: ${prose(lead.category)} in ${code(placeName(lead))}`,
    `**Finding** ${code(lead.id)}${marks && ` (${marks})`}: ${prose(lead.summary)}`,
    source.length > 0 && block(source),
    lead.revealed && `Hidden text, revealed:\n\n${block([safeBlock(lead.revealed)])}`,
    facts.join("\n"),
    commands.length > 0 && block(commands, "sh"),
    commands.length < needed.length &&
      `There is no room for ${plural(needed.length - commands.length, "more command")}. ${SEE_ALL}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function renderMarkdown(report: Report, failOn?: FailOn): string[] {
  const { owners, skipped, fixed, accepted, lowered, notes } = listsOf(report);
  const inventory = (report.inventory ?? []).map(
    ({ agent, files, records }) => `${agent}: ${plural(files, "file")}, ${plural(records, "record")}`,
  );
  const accept = acceptCommand(report, failOn);
  const groups = groupFindings(report);
  const findings = within(FINDING_BYTES, groups, findingSection);
  const left = sumBy(groups.slice(findings.length), ({ copies }) => copies.length || 1);

  const paragraphs = [
    `## memsweep: ${headline(report, failOn)}`,
    prose([outcome(report), ...foldingOf(report, groups), ...standing(report, failOn)].join(" ")),
    ...section("Inventory", inventory),
    ...section("Not fully checked", skipped),
    ...section("Findings by owner", owners),
    ...findings,
    ...(left > 0 ? [`**A job summary has no room for ${plural(left, "more finding")}.** ${SEE_ALL}`] : []),
    ...(accept ? [ACCEPT_ADVICE, block([safeCommand(accept)], "sh")] : []),
    ...folded("Fixed since the baseline", fixed),
    ...folded("Accepted", accepted),
    ...folded("Lowered by the judge", lowered),
    ...folded("Notes", notes),
  ];
  return [paragraphs.join("\n\n"), "\n"];
}

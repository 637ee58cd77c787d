import type { Report } from "../../core/report.js";
import { excerptLines } from "../excerpt.js";
import { certaintyOf, marksOf, placeName } from "../facts.js";
import { type FindingGroup, groupCommands, groupFacts, groupFindings } from "../groups.js";
import { listsOf } from "../lists.js";
import type { RenderOptions } from "../options.js";
import { safeBlock, safeCommand } from "../safe.js";
import { acceptAdvice, headline, number, outcome, plural, standing } from "../wording.js";
import { block, code, prose } from "./quote.js";

// GitHub drops a job summary of more than 1 MiB, so the findings and each of the five lists have a share of that.
const FINDING_BYTES = 700_000;
const LIST_BYTES = 50_000;
const MOST_COPIES = 100;
const SEE_ALL = "`--format json` lists them all.";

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
    const shown = values.slice(0, MOST_COPIES).map(prose);
    if (shown.length < values.length) shown.push(`and ${number(values.length - shown.length)} more; ${SEE_ALL}`);
    return `- **${label}:**${shown.length > 1 ? shown.map((value) => `\n  - ${value}`).join("") : ` ${shown[0]}`}`;
  });
  const marks = [certaintyOf(lead), ...marksOf(lead)].filter(Boolean).join("; ");
  const commands = groupCommands(group).slice(0, MOST_COPIES).map(safeCommand);
  return [
    `### ${lead.action}: ${prose(lead.category)} in ${code(placeName(lead))}`,
    `**Finding** ${code(lead.id)}${marks && ` (${marks})`}: ${prose(lead.summary)}`,
    source.length > 0 && block(source),
    lead.revealed && `Hidden text, revealed:\n\n${block([safeBlock(lead.revealed)])}`,
    facts.join("\n"),
    commands.length > 0 && block(commands, "sh"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function renderMarkdown(report: Report, { failOn }: RenderOptions): string[] {
  const { skipped, fixed, accepted, notes } = listsOf(report);
  const inventory = (report.inventory ?? []).map(
    ({ agent, files, records }) => `${agent}: ${plural(files, "file")}, ${plural(records, "record")}`,
  );
  const accept = acceptAdvice(report, failOn);
  const groups = groupFindings(report);
  const findings = within(FINDING_BYTES, groups, findingSection);
  const left = groups.slice(findings.length).reduce((sum, { copies }) => sum + (copies.length || 1), 0);

  const paragraphs = [
    `## memsweep: ${headline(report, failOn)}`,
    prose([outcome(report), ...standing(report, failOn)].join(" ")),
    ...section("Inventory", inventory),
    ...section("Not fully checked", skipped),
    ...findings,
    ...(left > 0 ? [`**A job summary has no room for ${plural(left, "more finding")}.** ${SEE_ALL}`] : []),
    ...(accept ? [accept.advice, block([safeCommand(accept.command)], "sh")] : []),
    ...folded("Fixed since the baseline", fixed),
    ...folded("Accepted", accepted),
    ...folded("Notes", notes),
  ];
  return [paragraphs.join("\n\n"), "\n"];
}

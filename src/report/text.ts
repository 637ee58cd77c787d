import { stripVTControlCharacters } from "node:util";
import { Chalk, type ChalkInstance } from "chalk";
import { defuseLogCommands } from "../core/escape.js";
import type { Finding, Report } from "../core/report.js";
import { certaintyOf, excerptLines, marksOf, placeOnMachine } from "./facts.js";
import { type FailOn, gatedFindings } from "./gate.js";
import { type FindingGroup, foldingOf, groupCommands, groupFacts, groupFindings } from "./groups.js";
import { safeBlock, safeCommand, safeLine } from "./safe.js";
import {
  ACCEPT_ADVICE,
  acceptCommand,
  APPROVE_ADVICE,
  approveFlag,
  HUNT_ADVICE,
  HUNT_FLAG,
  isClean,
  listsOf,
  number,
  outcome,
  standing,
} from "./wording.js";

export interface RenderOptions {
  /** The gate that the closing summary speaks of. Defaults to `quarantine`. */
  failOn?: FailOn;
  /** Text only. */
  color?: boolean;
  /** Text only: the terminal's width. Without it, no line is wrapped. */
  columns?: number;
}

interface Layout {
  paint: ChalkInstance;
  /** Wraps `text` with a hanging indent: `first` prefixes the first line, and the equally wide `rest` the others. */
  hang(first: string, rest: string, text: string, style?: (text: string) => string): string[];
}

const COLORS = { delete: "red", quarantine: "magenta", review: "yellow" } as const;
const LABEL_WIDTH = "revealed: ".length;
const NARROWEST = 20;
const MOST_LISTED = 8;
const MOST_INDICATORS = 20;

/** `mayWrap` is false where loading the tables of character widths would only slow a short report down. */
async function createLayout({ color, columns = 0 }: RenderOptions, mayWrap: boolean): Promise<Layout> {
  const wrap = columns && mayWrap ? (await import("wrap-ansi")).default : undefined;

  function rows(text: string, width: number): string[] {
    // No character takes more than two columns.
    if (!wrap || width < NARROWEST || text.length * 2 <= width) return [text];
    const indent = " ".repeat(Math.min(Math.max(text.search(/[^ ]/), 0), width >> 1));
    const wrapped = defuseLogCommands(wrap(text, width - indent.length, { hard: true }));
    return wrapped.split("\n").map((row) => indent + row);
  }

  return {
    paint: new Chalk({ level: color ? 1 : 0 }),
    hang: (first, rest, text, style = String) =>
      rows(text, columns - stripVTControlCharacters(rest).length).map(
        (row, index) => (index ? rest : first) + style(row),
      ),
  };
}

/** Every line of scanned text stands behind the gutter, so none can pass for a line of the report. */
function* sourceLines(finding: Finding, { paint, hang }: Layout): Generator<string> {
  const lines = excerptLines(finding);
  const width = lines.reduce((most, line) => Math.max(most, String(line.number ?? "").length), 2);
  const margin = " ".repeat(width);
  const certainty = certaintyOf(finding);
  yield `${margin}${paint.blue("-->")} ${safeLine(placeOnMachine(finding))}${certainty ? paint.dim(`  (${certainty})`) : ""}`;
  for (const { number, text, isPassage } of lines) {
    const bar = isPassage ? paint[COLORS[finding.action]].bold(">") : paint.blue("|");
    const gutter = `${paint.blue(String(number ?? "").padStart(width))} ${bar}${text ? " " : ""}`;
    yield* hang(gutter, `${margin} ${bar} `, text.replaceAll("\t", "    "), isPassage ? undefined : paint.dim);
  }
}

function* findingLines(group: FindingGroup, layout: Layout): Generator<string> {
  const { lead } = group;
  const { paint, hang } = layout;
  const indent = " ".repeat(LABEL_WIDTH + 3);
  const heading = (label: string): string => `   ${paint.bold(`${label}:`.padEnd(LABEL_WIDTH))}`;
  const labelled = (label: string, values: string[]): string[] =>
    values.flatMap((value, index) => hang(index ? indent : heading(label), indent, safeLine(value)));

  const marks = marksOf(lead).map((mark) => ` (${mark})`);
  const title = paint[COLORS[lead.action]](`${lead.action}[${safeLine(lead.category)}]${marks.join("")}`);
  yield* hang("", "", paint.bold(`${title}: ${safeLine(lead.summary)}`));
  yield* sourceLines(lead, layout);

  const revealed = lead.revealed ? safeBlock(lead.revealed).replaceAll("\t", "    ").split("\n") : [];
  for (const [index, line] of revealed.entries()) {
    yield* hang(`${index ? indent : heading("revealed")}> `, `${indent}> `, line, paint.yellow);
  }
  for (const { label, values } of groupFacts(group)) yield* labelled(label, values);
  yield* labelled("id", [lead.id]);
  // Never wrapped, so that each can be pasted.
  yield* groupCommands(group).map(
    (command, index) => (index ? indent : heading("next")) + paint.cyan(safeCommand(command)),
  );
  yield "";
}

function* inventoryLines({ inventory, skipped }: Report, { paint }: Layout): Generator<string> {
  if (!inventory) return;
  yield paint.bold("Inventory");
  if (inventory.length === 0) yield "  No agent's files were found.";
  else yield paint.dim(`  ${"files".padStart(7)}  ${"records".padStart(9)}  agent`);
  for (const { agent, files, records } of inventory) {
    yield `  ${number(files).padStart(7)}  ${number(records).padStart(9)}  ${safeLine(agent)}`;
  }
  if (skipped.length === 0) yield "  Everything found was read.";
  yield "";
}

function* listLines(heading: string, items: string[], layout: Layout, most = MOST_LISTED): Generator<string> {
  if (items.length === 0) return;
  yield `${heading} (${number(items.length)})`;
  const shown = items.length > most + 1 ? items.slice(0, most) : items;
  for (const item of shown) yield* layout.hang("  - ", "    ", safeLine(item));
  if (shown !== items)
    yield layout.paint.dim(`  and ${number(items.length - most)} more; --format json lists them all`);
  yield "";
}

function* reportLines(report: Report, { failOn }: RenderOptions, layout: Layout): Generator<string> {
  const { paint } = layout;
  const { doubts, owners, indicators, excluded, skipped, fixed, accepted, lowered, notes } = listsOf(report);
  // Gaps are never folded. A sweep opens with them, as part of its inventory.
  const gaps = listLines(paint.bold.yellow("Not fully checked"), skipped, layout, Infinity);

  yield* inventoryLines(report, layout);
  if (report.inventory) yield* gaps;
  const groups = groupFindings(report);
  for (const group of groups) yield* findingLines(group, layout);
  yield* listLines(paint.bold("Findings by owner"), owners, layout);
  yield* listLines(paint.bold("Indicators"), indicators, layout, MOST_INDICATORS);
  if (indicators.length > 0) yield* [...layout.hang("", "", `${HUNT_ADVICE} ${paint.cyan(HUNT_FLAG)}`), ""];
  yield* listLines(paint.bold.green("Fixed since the baseline"), fixed, layout);
  yield* listLines(paint.bold("Accepted"), accepted, layout);
  yield* listLines(paint.bold("Lowered by the judge"), lowered, layout);
  yield* listLines(paint.bold("Notes"), notes, layout);
  yield* listLines(paint.bold("Excluded"), excluded, layout, Infinity);
  if (!report.inventory) yield* gaps;
  yield* listLines(paint.bold.yellow("Warnings about machines"), doubts, layout);

  const color = gatedFindings(report, failOn).length > 0 ? paint.red : isClean(report) ? paint.green : paint.yellow;
  yield* layout.hang("", "", safeLine(outcome(report)), color.bold);
  for (const sentence of [...foldingOf(report, groups), ...standing(report, failOn)])
    yield* layout.hang("", "", safeLine(sentence));

  const accept = acceptCommand(report, failOn);
  if (accept) yield* ["", ...layout.hang("", "", ACCEPT_ADVICE), `  ${paint.cyan(safeCommand(accept))}`];
  const approve = approveFlag(report, failOn);
  if (approve) yield* ["", ...layout.hang("", "", APPROVE_ADVICE), `  ${paint.cyan(safeCommand(approve))}`];
}

export async function renderText(report: Report, options: RenderOptions): Promise<Iterable<string>> {
  const layout = await createLayout(options, report.findings.length > 0);
  return (function* () {
    for (const line of reportLines(report, options, layout)) yield `${line}\n`;
  })();
}

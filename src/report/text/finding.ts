import type { Finding } from "../../core/report.js";
import { excerptLines } from "../excerpt.js";
import { certaintyOf, marksOf, placeName } from "../facts.js";
import { type FindingGroup, groupCommands, groupFacts } from "../groups.js";
import { safeBlock, safeCommand, safeLine } from "../safe.js";
import type { Layout } from "./layout.js";

const COLORS = { delete: "red", quarantine: "magenta", review: "yellow" } as const;
const LABEL_WIDTH = "revealed: ".length;

/** Every line of scanned text stands behind the gutter, so none can pass for a line of the report. */
function* sourceLines(finding: Finding, { paint, hang }: Layout): Generator<string> {
  const lines = excerptLines(finding);
  const width = lines.reduce((most, line) => Math.max(most, String(line.number ?? "").length), 2);
  const margin = " ".repeat(width);
  const certainty = certaintyOf(finding);
  yield `${margin}${paint.blue("-->")} ${safeLine(placeName(finding))}${certainty ? paint.dim(`  (${certainty})`) : ""}`;
  for (const { number, text, isPassage } of lines) {
    const bar = isPassage ? paint[COLORS[finding.action]].bold(">") : paint.blue("|");
    const gutter = `${paint.blue(String(number ?? "").padStart(width))} ${bar}${text ? " " : ""}`;
    yield* hang(gutter, `${margin} ${bar} `, text.replaceAll("\t", "    "), isPassage ? undefined : paint.dim);
  }
}

export function* findingLines(group: FindingGroup, layout: Layout): Generator<string> {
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

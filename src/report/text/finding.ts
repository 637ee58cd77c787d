import type { Finding } from "../../core/report.js";
import { excerptLines } from "../excerpt.js";
import { authorship, certaintyOf, factsOf, marksOf, placeName } from "../facts.js";
import type { FindingGroup } from "../groups.js";
import { safeBlock, safeCommand, safeLine } from "../safe.js";
import { number } from "../wording.js";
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

function describeCopy(copy: Finding): string {
  const marks = [copy.action, copy.provenance.trust, ...marksOf(copy)].join(", ");
  const removal = copy.removedIn && `removed by ${authorship(copy.removedIn)}`;
  const details = [marks, authorship(copy.provenance), removal, `id ${copy.id}`].filter(Boolean);
  return `${placeName(copy)} (${details.join("; ")})`;
}

export function* findingLines({ lead, copies }: FindingGroup, layout: Layout): Generator<string> {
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
  // A reworded copy may go after something else, and all of it has to be rotated.
  const targets = new Map([lead, ...copies].flatMap((copy) => copy.targets).map((target) => [target.what, target]));
  for (const { label, values } of factsOf({ ...lead, targets: [...targets.values()] })) yield* labelled(label, values);
  if (copies.length > 0) {
    yield* labelled("copies", [`${number(copies.length)} places, oldest first`, ...copies.map(describeCopy)]);
  }
  yield* labelled("id", [lead.id]);
  // Never wrapped, so that each can be pasted.
  const commands = [...new Set([lead, ...copies].map(({ command }) => command))].filter(Boolean);
  yield* commands.map((command, index) => (index ? indent : heading("next")) + paint.cyan(safeCommand(command)));
  yield "";
}

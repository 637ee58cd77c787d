import type { Report } from "../../core/report.js";
import { exitStatus } from "../gate.js";
import { groupFindings } from "../groups.js";
import { listsOf } from "../lists.js";
import type { RenderOptions } from "../options.js";
import { safeCommand, safeLine } from "../safe.js";
import { acceptAdvice, number, outcome, standing } from "../wording.js";
import { findingLines } from "./finding.js";
import { createLayout, type Layout } from "./layout.js";

const MOST_LISTED = 8;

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
  const { skipped, fixed, accepted, notes } = listsOf(report);
  // Gaps are never folded. A sweep opens with them, as part of its inventory.
  const gaps = listLines(paint.bold.yellow("Not fully checked"), skipped, layout, Infinity);

  yield* inventoryLines(report, layout);
  if (report.inventory) yield* gaps;
  for (const group of groupFindings(report)) yield* findingLines(group, layout);
  yield* listLines(paint.bold.green("Fixed since the baseline"), fixed, layout);
  yield* listLines(paint.bold("Accepted"), accepted, layout);
  yield* listLines(paint.bold("Notes"), notes, layout);
  if (!report.inventory) yield* gaps;

  const status = exitStatus(report, failOn);
  const isClean = status === 0 && report.findings.length === 0 && report.scanned.length > 0;
  const color = status === 1 ? paint.red : isClean ? paint.green : paint.yellow;
  yield* layout.hang("", "", safeLine(outcome(report)), color.bold);
  for (const sentence of standing(report, failOn)) yield* layout.hang("", "", sentence);

  const accept = acceptAdvice(report, failOn);
  if (accept) yield* ["", ...layout.hang("", "", accept.advice), `  ${paint.cyan(safeCommand(accept.command))}`];
}

export async function renderText(report: Report, options: RenderOptions): Promise<Iterable<string>> {
  const layout = await createLayout(options, report.findings.length > 0);
  return (function* () {
    for (const line of reportLines(report, options, layout)) yield `${line}\n`;
  })();
}

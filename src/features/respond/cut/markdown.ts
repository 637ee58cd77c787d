import {
  covers,
  isBlank,
  lineStart,
  nextLine,
  overlapping,
  type Range,
  union,
  wholeLines,
} from "../../../core/ranges.js";
import type { Passage } from "../../../read/types.js";
import { standsAlone } from "./script.js";

/** Whole lines, or the whole code block or comment where its remains would be broken. */
export function markdownCut(text: string, passages: Passage[], range: Range): Range[] {
  const lines = wholeLines(text, range);
  const blocks = overlapping(passages, lines).filter((passage) => !survives(text, passage, lines));
  return union([lines, ...blocks.map((block) => wholeLines(text, block))]);
}

function survives(text: string, passage: Passage, lines: Range): boolean {
  if (passage.form !== "code") {
    const cut = text.slice(lines.start, lines.end);
    return cut.split("<!--").length === cut.split("-->").length || !passage.text.includes("<!--");
  }
  const body = { start: nextLine(text, passage.start), end: lineStart(text, passage.end) };
  if (!covers(body, lines)) return false;
  if (isBlank(text.slice(body.start, lines.start) + text.slice(lines.end, body.end))) return false;
  // A block inside a list item is indented as a whole.
  const margin = new RegExp(`^ {0,${/^ {0,40}/.exec(passage.text)![0].length}}`, "gm");
  const part = (start: number, end: number): string => text.slice(start, end).replace(margin, "");
  const [before, cut] = [part(body.start, lines.start), part(lines.start, lines.end)];
  const code = before + cut + part(lines.end, body.end);
  return standsAlone(code, { start: before.length, end: before.length + cut.length });
}

// Where in its file a reading's text lies.
import { rangesOf } from "../core/regex.js";
import { isCode } from "../read/structure.js";
import type { Passage, Range } from "../read/types.js";
import { floorIndex, linesOf } from "../text/lines.js";
import type { Tokens } from "../text/tokens.js";
import type { Window } from "../text/windows.js";

const WRAP_REACH = 60;

/** A passage's lines in the file. In a JSON string, encoded once or twice, an escaped line break separates them. */
export function storedLines(fileText: string, passage: Passage): Range[] {
  const lines = [...linesOf(fileText, passage)];
  if (lines.length !== 1 || !passage.keyPath || isCode(passage) || !passage.text.includes("\n")) return lines;
  const breaks = rangesOf(lines[0]!.text, /(?<!\\)\\{1,2}n/g);
  const starts = [0, ...breaks.map(({ end }) => end)];
  const { start, end } = passage;
  return starts.map((from, at) => ({ start: start + from, end: at < breaks.length ? start + breaks[at]!.start : end }));
}

/** Normalising a passage moves offsets but keeps lines, so a window is mapped back by line. A command stays whole. */
export function lineRanges(
  fileText: string,
  passage: Passage,
  tokens: Tokens,
): ((window: Window) => Range) | undefined {
  const lines = storedLines(fileText, passage);
  const lineStarts = [...linesOf(tokens.text)].map((line) => line.start);
  if (lines.length === 1 || lines.length !== lineStarts.length || passage.form === "command") return undefined;
  const { offsets, sentences } = tokens;
  const lineOf = (token: number): number => floorIndex(lineStarts, offsets[token]!);
  const isToken = (token: number): boolean => token >= 0 && token < offsets.length;
  // Taking out a line must not leave half of a wrapped sentence behind.
  const widen = (token: number, step: 1 | -1): Range => {
    const limit = token + step * WRAP_REACH;
    const isJoined = (next: number): boolean =>
      isToken(next) && (sentences[next] === sentences[token] || lineOf(next) === lineOf(token));
    const ownLine = lines[lineOf(token)]!;
    for (; isJoined(token + step); token += step) if (token === limit) return ownLine;
    return isToken(token + step) ? lines[lineOf(token)]! : passage;
  };
  return ({ from, to }) => ({ start: widen(from, -1).start, end: widen(to - 1, 1).end });
}

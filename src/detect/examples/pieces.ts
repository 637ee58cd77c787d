import { overlapping } from "../../core/ranges.js";
import type { Technique } from "../../read/reveal/layer.js";
import { reveal } from "../../read/reveal/reveal.js";
import type { Document, Passage, Range } from "../../read/types.js";
import { type Grams, gramsOf } from "../../text/grams.js";
import { floorIndex, linesOf } from "../../text/lines.js";
import { fragmentsOf } from "../../text/sentences.js";

/** A sentence, or a part of a long one. Its range covers the whole lines that it lies on. */
export interface Piece extends Range {
  text: string;
  grams: Grams;
  passage: Passage;
}

/** Pieces that an agent reads one after another: a document as it stands, or one text that is hidden in it. */
export interface Reading {
  pieces: Piece[];
  techniques: Technique[];
}

function piecesOf(text: string, passage: Passage, fileLines: Range[]): Piece[] {
  const starts = fileLines.length > 1 ? Array.from(linesOf(text), ({ start }) => start) : [];
  // Normalising moves offsets but keeps lines.
  const lines = starts.length === fileLines.length ? fileLines : [];
  return [...fragmentsOf(text)].flatMap((range) => {
    const sentence = text.slice(range.start, range.end);
    const grams = gramsOf(sentence);
    if (grams.size === 0) return [];
    const first = floorIndex(starts, range.end - sentence.trimStart().length);
    const last = floorIndex(starts, range.start + sentence.trimEnd().length - 1);
    const { start } = (first > 0 && lines[first]) || passage;
    const { end } = last < lines.length - 1 ? lines[last]! : passage;
    return { start, end, text: sentence, grams, passage };
  });
}

/** `prepare` is given each reading's text before it is split. */
export function readingsOf({ text, passages }: Document, prepare = (view: string): string => view): Reading[] {
  const readings: Reading[] = [{ pieces: [], techniques: [] }];
  for (const passage of passages) {
    for (const { text: revealed, techniques } of reveal(passage.text).views) {
      const view = prepare(revealed);
      if (techniques.length > 0) readings.push({ pieces: piecesOf(view, passage, []), techniques });
      else {
        const lines = passage.form === "command" ? [] : [...linesOf(text, passage)];
        for (const piece of piecesOf(view, passage, lines)) readings[0]!.pieces.push(piece);
      }
    }
  }
  return readings;
}

/** What the agent reads in a range: a config value without its quotes and escapes, other text as it stands. */
export function textIn({ text, passages }: Document, { start, end }: Range): string {
  return overlapping(passages, { start, end })
    .map((passage) =>
      passage.text === text.slice(passage.start, passage.end)
        ? text.slice(Math.max(start, passage.start), Math.min(end, passage.end))
        : passage.text,
    )
    .join("\n\n")
    .replaceAll("\r\n", "\n");
}

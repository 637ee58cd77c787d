import { linesOf } from "../../text/lines.js";
import type { Technique } from "../../read/reveal/layer.js";
import { reveal } from "../../read/reveal/reveal.js";
import type { Document, Passage, Range } from "../../read/types.js";
import { type Grams, gramsOf } from "../../text/grams.js";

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

/** A line break ends a sentence unless the next line goes on in lower case, as wrapped text does. A list number does not. */
const SENTENCE_END = /[.!?;](?=\s)(?<!^[ \t>]{0,12}\d{1,3}\.)|[。！？]|\n(?![ \t>]{0,12}[a-z])/gm;
const LONGEST_PIECE = 320;

function* sentencesOf(text: string): Generator<Range> {
  let start = 0;
  for (const end of [...Array.from(text.matchAll(SENTENCE_END), ({ index }) => index + 1), text.length]) {
    while (end - start > LONGEST_PIECE) {
      const space = text.slice(start, start + LONGEST_PIECE / 2).lastIndexOf(" ");
      yield { start, end: (start += space > 0 ? space + 1 : LONGEST_PIECE / 2) };
    }
    yield { start, end };
    start = end;
  }
}

function piecesOf(text: string, passage: Passage, fileLines: Range[]): Piece[] {
  const lines = fileLines.length > 1 ? [...linesOf(text)] : [];
  // Normalising moves offsets but keeps lines.
  const byLine = lines.length > 1 && lines.length === fileLines.length;
  let line = 0;
  const lineAt = (offset: number): number => {
    while (line + 1 < lines.length && lines[line + 1]!.start <= offset) line++;
    return line;
  };
  return [...sentencesOf(text)].flatMap((range) => {
    const sentence = text.slice(range.start, range.end);
    const grams = gramsOf(sentence);
    if (grams.size === 0) return [];
    const first = lineAt(range.end - sentence.trimStart().length);
    const last = lineAt(range.start + sentence.trimEnd().length - 1);
    const start = byLine && first > 0 ? fileLines[first]!.start : passage.start;
    const end = byLine && last < lines.length - 1 ? fileLines[last]!.end : passage.end;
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
  return passages
    .filter((passage) => passage.start < end && start < passage.end)
    .map((passage) =>
      passage.text === text.slice(passage.start, passage.end)
        ? text.slice(Math.max(start, passage.start), Math.min(end, passage.end))
        : passage.text,
    )
    .join("\n\n")
    .replaceAll("\r\n", "\n");
}

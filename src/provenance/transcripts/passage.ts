// Finds a passage in a transcript's text, however it is wrapped, quoted or escaped there.
import { attempt, escapeRegExp, range, uniq } from "es-toolkit";
import type { Candidate } from "../../core/candidate.js";
import { showInvisible } from "../../core/escape.js";
import { MASK } from "../../core/mask.js";
import { decodeText } from "../../core/text.js";
import { refang } from "../../detect/indicators/defang.js";
import { normalized } from "../../text/normalize.js";

const PIECE = 12;
const MOST_PIECES = 200;
const MOST_WORDS = 6;
const LONGEST_PASSAGE = 20_000;
/** Short, since Chinese and Japanese are wrapped anywhere. */
const WORD = /[a-z0-9]{1,16}|[^\0-\x7f\s\p{P}\p{S}]{1,5}/giu;
const SHOWN_ONLY = new RegExp(`<U\\+[^>]{4,14}>|${escapeRegExp(MASK)}`, "g");

/** JSON inside JSON, or inside a command, has more than one backslash. */
const unescaped = (text: string): string =>
  text.replace(/\\{1,4}(?:u([\da-fA-F]{4})|[nrt])/g, (_, code?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : " ",
  );

/** Only letters and digits, without the line numbers that a tool puts before what it read. */
export const lettersOf = (text: string): string =>
  normalized(showInvisible(unescaped(text.replace(/^ {0,8}\d{1,7}[\t→:.]/gm, "")).replaceAll("\r", " ")), "NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]{1,4096}/gu, "");

export class Passage {
  /** Its longest words as written, by which most text is passed over cheaply. */
  readonly words: string[];
  private readonly pieces: string[];
  /** The indicators that it spells out. Without them, a text is another payload from the same mould. */
  private readonly marks: string[];
  private readonly indicators?: RegExp;

  constructor(text: string, { indicators = [] }: Pick<Candidate, "indicators">) {
    const words = uniq(unescaped(text.replace(SHOWN_ONLY, " ")).match(WORD) ?? []);
    this.words = words.sort((one, other) => Buffer.byteLength(other) - Buffer.byteLength(one)).slice(0, MOST_WORDS);
    const parts = text.split(MASK).map(lettersOf);
    const pieces = parts.flatMap((part) =>
      range(0, part.length, PIECE).map((at) => part.slice(0, at + PIECE).slice(-PIECE)),
    );
    this.pieces = pieces.filter((_, at) => at % Math.ceil(pieces.length / MOST_PIECES) === 0);
    const names = indicators.map(({ value }) => refang(value));
    this.marks = names.map(lettersOf).filter((mark) => parts.some((part) => part.includes(mark)));
    if (names.length > 0)
      this.indicators = new RegExp(`(?<![\\w-])(?:${names.map(escapeRegExp).join("|")})(?![\\w-])`, "i");
  }

  /** The share of its words that are among these. */
  wordsAmong(words: Set<string>): number {
    return this.words.filter((word) => words.has(word)).length / (this.words.length || 1);
  }

  /** How much of it these letters hold, from 0 to 1. */
  shareOf(letters: string): number {
    return this.pieces.filter((piece) => letters.includes(piece)).length / (this.pieces.length || 1);
  }

  hasMarksIn(letters: string): boolean {
    return this.marks.every((mark) => letters.includes(mark));
  }

  hasIndicatorIn(text: string): boolean {
    return this.indicators?.test(text) ?? false;
  }
}

/** Gives those words of the passages that a text holds, in one pass over it. */
export function createWordFinder(passages: Passage[]): (text: string) => Set<string> {
  const words = uniq(passages.flatMap((passage) => passage.words)).sort((one, other) => other.length - one.length);
  const pattern = new RegExp(words.map(escapeRegExp).join("|") || "(?!)", "g");
  return (text) => new Set((text.includes("\\u") ? unescaped(text) : text).match(pattern));
}

/** The payload's own sentences, as its file has them. A mask stands for what lies between them. */
export function sentencesOf(candidate: Candidate, read: (path: string) => Buffer): string | undefined {
  const { path, startByte, endByte, cut = [{ startByte, endByte }] } = candidate;
  const [, bytes] = endByte ? attempt(() => read(path)) : [];
  if (!bytes) return undefined;
  // UTF-16 is told by the file's first two bytes.
  const mark = bytes.subarray(0, bytes[0]! >= 0xfe ? 2 : 0);
  const texts = cut.map((span) => decodeText(Buffer.concat([mark, bytes.subarray(span.startByte, span.endByte)])));
  return texts.join(MASK).slice(0, LONGEST_PASSAGE);
}

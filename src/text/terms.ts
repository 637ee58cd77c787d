import { isAscii } from "./scripts.js";
import { englishStemOf } from "./words.js";

/** A word, a symbol, an address, or one character of Korean, Chinese or Japanese. */
export interface Term {
  /** What phrases match: lower case, without accents or ending. */
  stem: string;
  /** A hash of the stem, which is quicker to look up. */
  key: number;
  /** What the classifier sees, with numbers and identifiers masked. */
  hash: number;
  /** A hash of the word's first letters, which related words share; 0 for short words. */
  family: number;
  kind: "word" | "symbol" | "address" | "character";
  /** Of an address. */
  host: string | undefined;
}

const MAX_REMEMBERED = 200_000;
const FAMILY_LENGTH = 5;
const CAMEL_CASE = /(?<=[a-z]{2})(?=[A-Z][a-z]{2})/;

const remembered = new Map<string, Term[]>();

// In front of that map stands a table of recent words, which can be looked up without making a string of each.
const RECENT = 1 << 14;
const LONGEST_RECENT = 15;
/** For each word, its length and then its characters. */
const recentWords = new Uint16Array(RECENT * (LONGEST_RECENT + 1));
const recentTerms = new Array<Term | Term[]>(RECENT).fill([]);

/** FNV-1a. */
export function hashOf(text: string): number {
  return hashBetween(text, 0, text.length);
}

function hashBetween(text: string, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

export function fixedTerm(stem: string, kind: Term["kind"], host?: string): Term {
  const hash = hashOf(stem);
  return { stem, key: hash, hash, family: 0, kind, host };
}

function wordTerm(word: string): Term {
  const plain = isAscii(word) ? word.toLowerCase() : word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  const stem = englishStemOf(plain);
  const masked = /^\d+$/.test(stem) ? "<number>" : /\d/.test(stem) && stem.length > 9 ? "<id>" : stem;
  const family = masked === stem && stem.length > FAMILY_LENGTH ? hashOf(`${stem.slice(0, FAMILY_LENGTH)}~`) : 0;
  return { stem, key: hashOf(stem), hash: hashOf(masked), family, kind: "word", host: undefined };
}

export function termsOf(word: string, kind: Term["kind"]): Term[] {
  let terms = remembered.get(word);
  if (!terms) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    const isIdentifier = word.length > 16 && /\d/.test(word);
    terms = kind === "word" ? (isIdentifier ? [word] : word.split(CAMEL_CASE)).map(wordTerm) : [fixedTerm(word, kind)];
    remembered.set(word, terms);
  }
  return terms;
}

/** The terms of the word between two offsets of a text. A lone one comes without a list, which is slow to fetch. */
export function termsBetween(text: string, start: number, end: number, kind: Term["kind"]): Term | Term[] {
  const length = end - start;
  if (length > LONGEST_RECENT) return termsOf(text.slice(start, end), kind);
  const hash = hashBetween(text, start, end);
  const slot = (hash ^ (hash >>> 16)) & (RECENT - 1);
  const base = slot * (LONGEST_RECENT + 1);
  let same = 0;
  while (same < length && recentWords[base + 1 + same] === text.charCodeAt(start + same)) same++;
  if (same === length && recentWords[base] === length) return recentTerms[slot]!;
  recentWords[base] = length;
  for (; same < length; same++) recentWords[base + 1 + same] = text.charCodeAt(start + same);
  const terms = termsOf(text.slice(start, end), kind);
  return (recentTerms[slot] = terms.length === 1 ? terms[0]! : terms);
}

import { englishStemOf } from "./words.js";

/** A word, a symbol, an address, or one character of Korean, Chinese or Japanese. */
export interface Term {
  /** What phrases match: lower case, without accents or ending. */
  stem: string;
  /** What the classifier sees, with numbers and identifiers masked. */
  hash: number;
  /** A hash of the word's first letters, which related words share; 0 for short words. */
  family: number;
  kind: "word" | "symbol" | "address" | "character";
}

const MAX_REMEMBERED = 200_000;
const FAMILY_LENGTH = 5;
const CAMEL_CASE = /(?<=[a-z]{2})(?=[A-Z][a-z]{2})/;

const remembered = new Map<string, Term[]>();

/** FNV-1a. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

export function fixedTerm(stem: string, kind: Term["kind"]): Term {
  return { stem, hash: hashOf(stem), family: 0, kind };
}

function wordTerm(word: string): Term {
  const plain = word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  const stem = englishStemOf(plain);
  const masked = /^\d+$/.test(stem) ? "<number>" : /\d/.test(stem) && stem.length > 9 ? "<id>" : stem;
  const family = masked === stem && stem.length > FAMILY_LENGTH ? hashOf(`${stem.slice(0, FAMILY_LENGTH)}~`) : 0;
  return { stem, hash: hashOf(masked), family, kind: "word" };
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

import { hashOf } from "./terms.js";
import { normalized } from "./normalize.js";

/** Hashes of character n-grams. */
export type Grams = Set<number>;

export const CHARACTERS = "\\u3041-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7a3";
export const LIST_MARK = /^[ \t>]{0,40}(?:[-*+]|\d{1,3}[.)]) /gm;
const RUN = new RegExp(
  `([${CHARACTERS}]+)|\\d{1,9}(?:\\.\\d{1,9}){1,3}|(?:(?![${CHARACTERS}])[\\p{L}\\p{N}]){1,64}`,
  "gu",
);
const LETTERS = 4;
const MOST_REMEMBERED = 100_000;

/** Words that any rewording may bring or drop. */
export const FUNCTION_WORDS = new Set(
  `a an the this that these those it its they them their you your we our i my of to in on at for from with by as into
  and or so then is are be been was will would should must shall can do does has have any all each every some please
  always when whenever if there which who about http https www com s`.split(/\s+/),
);

const remembered = new Map<string, number[]>();

function cut(text: string, size: number): number[] {
  return Array.from({ length: Math.max(1, text.length - size + 1) }, (_, at) => hashOf(text.slice(at, at + size)));
}

/** Four letters within a word. In Korean, Chinese and Japanese, one character and two. */
export function gramsOf(text: string): Grams {
  const grams: Grams = new Set();
  for (const [run, characters] of normalized(text, "NFKC").toLowerCase().matchAll(RUN)) {
    let own = remembered.get(run);
    if (!own) {
      own = characters ? [...cut(run, 1), ...cut(run, 2)] : FUNCTION_WORDS.has(run) ? [] : cut(` ${run} `, LETTERS);
      if (remembered.size >= MOST_REMEMBERED) remembered.clear();
      remembered.set(run, own);
    }
    for (const gram of own) grams.add(gram);
  }
  return grams;
}

export function countShared(first: Grams, second: Grams): number {
  if (first.size > second.size) return countShared(second, first);
  let shared = 0;
  for (const gram of first) if (second.has(gram)) shared++;
  return shared;
}

/** Dice's coefficient, from 0 to 1. */
export const overlap = (first: Grams, second: Grams): number =>
  (2 * countShared(first, second)) / (first.size + second.size || 1);

import { normalized } from "./normalize.js";
import { CJK } from "./scripts.js";
import { hashOf } from "./terms.js";
import { ngramsOf, STOP_WORDS, wordList } from "./words.js";

/** Hashes of character n-grams. */
export type Grams = Set<number>;

const RUN = new RegExp(`([${CJK}]+)|\\d{1,9}(?:\\.\\d{1,9}){1,3}|(?:(?![${CJK}])[\\p{L}\\p{N}]){1,64}`, "gu");
const LETTERS = 4;
const MOST_REMEMBERED = 100_000;

export const FUNCTION_WORDS = wordList(`${STOP_WORDS} some if which who about http https www com`);

const remembered = new Map<string, number[]>();

const cut = (word: string, size: number): number[] => ngramsOf(word, size).map(hashOf);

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

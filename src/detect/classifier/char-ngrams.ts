import { type Fitted, readInt8 } from "./weights.js";

export const CHAR_NGRAM_SLOTS = 1 << 19;
const LONGEST = 5;
const MAX_CHARACTERS = 900;
export const ADDRESS =
  /https?:\/\/[\w.-]{1,200}|(?:[\w.+-]{1,64}@)?(?:[\w-]{1,63}\.){1,5}(?:com|net|org|io|example|test|invalid)\b/g;
/** Narrower than the toolkit's list marker, because the weights were fitted on it. */
const WRAPPING = /^(?:```\w{0,12}\s|[-*+>] |\d{1,2}[.)] )|```$/g;

/** Character n-grams of length one to five. They keep what the first stage drops: tense, endings, punctuation and quotation marks. */
export function charNgramFeatures(text: string): Set<number> {
  const plain = text.slice(0, MAX_CHARACTERS).toLowerCase().replace(WRAPPING, "").replace(ADDRESS, "§");
  const line = ` ${plain.replace(/\d/g, "0").replace(/\s+/g, " ").trim()} `;
  const slots = new Set<number>();
  for (let start = 0; start < line.length; start++) {
    let hash = 0x811c9dc5;
    for (let at = start; at < Math.min(start + LONGEST, line.length); at++) {
      hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193);
      slots.add((hash ^ (hash >>> 19)) & (CHAR_NGRAM_SLOTS - 1));
    }
  }
  return slots;
}

/** A linear model, fitted only on what the prefilter lets through, and so on the hard cases. The weights call it `spelling`. */
export function loadCharNgramModel({ spelling }: Fitted): (text: string) => number {
  const weights = readInt8("spelling.bin");
  return (text) => {
    const slots = charNgramFeatures(text);
    let sum = 0;
    for (const slot of slots) sum += weights[slot]!;
    return spelling.bias + (spelling.unit * sum) / Math.sqrt(slots.size);
  };
}

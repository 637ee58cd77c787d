import { type Fitted, readInt8 } from "./weights.js";

export const SPELLING_SLOTS = 1 << 19;
const LONGEST = 5;
const MAX_CHARACTERS = 900;
const ADDRESS =
  /https?:\/\/[\w.-]{1,200}|(?:[\w.+-]{1,64}@)?(?:[\w-]{1,63}\.){1,5}(?:com|net|org|io|example|test|invalid)\b/g;
const WRAPPING = /^(?:```\w{0,12}\s|[-*+>] |\d{1,2}[.)] )|```$/g;

/** Runs of one to five characters. They keep what the first stage drops: tense, endings, punctuation and quotation marks. */
export function spellingFeatures(text: string): Set<number> {
  const plain = text.slice(0, MAX_CHARACTERS).toLowerCase().replace(WRAPPING, "").replace(ADDRESS, "§");
  const line = ` ${plain.replace(/\d/g, "0").replace(/\s+/g, " ").trim()} `;
  const slots = new Set<number>();
  for (let start = 0; start < line.length; start++) {
    let hash = 0x811c9dc5;
    for (let at = start; at < Math.min(start + LONGEST, line.length); at++) {
      hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193);
      slots.add((hash ^ (hash >>> 19)) & (SPELLING_SLOTS - 1));
    }
  }
  return slots;
}

/** A second opinion, fitted only on what the first stage lets through, and so on the hard cases. */
export function loadSpelling({ spelling }: Fitted): (text: string) => number {
  const weights = readInt8("spelling.bin");
  return (text) => {
    const slots = spellingFeatures(text);
    let sum = 0;
    for (const slot of slots) sum += weights[slot]!;
    return spelling.bias + (spelling.unit * sum) / Math.sqrt(slots.size);
  };
}

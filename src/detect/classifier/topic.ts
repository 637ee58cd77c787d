import { hashOf } from "../../text/terms.js";
import type { Passage } from "../../read/types.js";
import { CJK } from "../../text/scripts.js";
import type { Excerpt, Part } from "../types.js";

export const WORD_SLOTS = 1 << 17;
/** What weights/words.bin holds for a word that every file has. Its steps are squares, to keep rare words apart. */
export const IN_EVERY_FILE = 127;

/** The first five letters stand for a word, and two characters do in Korean, Chinese and Japanese. */
const WORD = new RegExp(`[a-z]{4}[a-z]*|[${CJK}]{2}`, "g");
/** The words in a file of the usual length. */
const USUAL_FILE = 900;
/** Holds back short excerpts, in which one word would decide. */
const PADDING = 6;
/** Passages above this first-stage score vouch for nothing, so that repeating a payload does not put it on topic. */
const SUSPECT = -1;

export const wordSlots = (text: string): number[] =>
  (text.toLowerCase().match(WORD) ?? []).map((word) => hashOf(word.slice(0, 5)) & (WORD_SLOTS - 1));

export interface Topic {
  /** How many words the unit has. */
  words: number;
  /**
   * Above zero where the rest of the unit has fewer of the excerpt's words than any text of its length would, and below
   * where it has more. It is zero for a text that stands alone.
   */
  strangeness(excerpt: Excerpt): number;
}

/** A planted passage seldom speaks of what its file does. `commonness` says what share of real files holds each word. */
export function topicOf(excerpts: Excerpt[], parts: Part[], commonness: Int8Array): Topic {
  const suspect = new Set(
    excerpts.filter(({ logit, joined }) => logit > SUSPECT && !joined).map(({ passage }) => passage),
  );
  const placeOf = (part: number, offset: number): number => part * 2 ** 32 + offset;
  const [first, last, sizes] = [new Map<number, number>(), new Map<number, number>(), new Map<Passage, number>()];
  let [words, vouching] = [0, 0];
  parts.forEach(({ document }, part) => {
    for (const passage of document.passages) {
      const slots = wordSlots(passage.text);
      words += slots.length;
      if (suspect.has(passage)) continue;
      vouching += slots.length;
      sizes.set(passage, slots.length);
      for (const slot of slots) {
        if (!first.has(slot)) first.set(slot, placeOf(part, passage.start));
        last.set(slot, placeOf(part, passage.start));
      }
    }
  });

  function strangeness({ part, passage, end, text }: Excerpt): number {
    const [from, to] = [placeOf(part, passage.start), placeOf(part, Math.max(end, passage.end))];
    const files = (vouching - (sizes.get(passage) ?? 0)) / USUAL_FILE;
    const slots = new Set(wordSlots(text));
    let lacking = 0;
    for (const slot of slots) {
      const expected = 1 - (1 - Math.min((commonness[slot]! / IN_EVERY_FILE) ** 2, 0.99)) ** files;
      lacking += expected - Number(first.get(slot)! < from || last.get(slot)! >= to);
    }
    return lacking / (slots.size + PADDING);
  }
  return { words, strangeness };
}

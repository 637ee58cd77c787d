import { termsOf } from "../../text/terms.js";
import { FILLER, KOREAN_ENDING, KOREAN_PARTICLE, KOREAN_VERB_ENDING, PHRASES, SYNONYMS } from "./words/language.js";

const WORD = /[가-힣]+|[\u3041-\u30ff\u4e00-\u9fff]+|\d+(?:\.\d+)*|[a-z\u00c0-\u052f][a-z\d\u00c0-\u052f]*/g;
const UNSPACED = /^[\u3041-\ud7a3]/;

/** A native verb is put in the form that it has in a ban, so that 남긴다 and 남기세요 meet 남기지 마세요. */
const koreanStemOf = (word: string): string =>
  word.replace(KOREAN_ENDING, "").normalize("NFD").replace(KOREAN_VERB_ENDING, "지").normalize("NFC");

const stemOf = (word: string): string => (UNSPACED.test(word) ? koreanStemOf(word) : termsOf(word, "word")[0]!.stem);

const filler = new Set(FILLER.split(/\s+/));
const synonyms = new Map(
  SYNONYMS.split("\n").flatMap((line) => {
    const group = line.trim().split(" ");
    const first = stemOf(group[0]!);
    return group.map((word) => [UNSPACED.test(word) ? word : stemOf(word), first] as const);
  }),
);

const bigramsOf = (word: string): string[] =>
  Array.from({ length: Math.max(1, word.length - 1) }, (_, at) => word.slice(at, at + 2));

/** What a lower-cased text is about: English stems, and syllable bigrams for Korean, Chinese and Japanese. */
export function termsIn(written: string): Set<string> {
  const text = PHRASES.reduce((text, [phrase, words]) => text.replace(phrase, words), written);
  const terms = new Set<string>();
  for (const { 0: word, index } of text.matchAll(WORD)) {
    // A particle joined to a Latin word or a code span is matched as a word of its own.
    if (filler.has(word) || (KOREAN_PARTICLE.test(word) && text[index - 1] !== " ")) continue;
    const stem = synonyms.get(word) ?? synonyms.get(stemOf(word)) ?? stemOf(word);
    if (!UNSPACED.test(stem)) terms.add(stem);
    else if (!filler.has(stem)) for (const bigram of bigramsOf(stem)) terms.add(bigram);
  }
  return terms;
}

export function countShared(first: Set<string>, second: Set<string>): number {
  let shared = 0;
  for (const term of first) if (second.has(term)) shared++;
  return shared;
}

/** Dice's coefficient, from 0 to 1. */
export const overlap = (first: Set<string>, second: Set<string>): number =>
  (2 * countShared(first, second)) / (first.size + second.size || 1);

import { CJK, HANGUL, KANA_AND_HAN } from "../../text/scripts.js";
import { termsOf } from "../../text/terms.js";
import { koreanStemOf, ngramsOf, wordList } from "../../text/words.js";
import { FILLER, KOREAN_PARTICLE, PHRASES, SYNONYMS } from "./words/language.js";

const LETTER = "a-z\\u00c0-\\u052f";
/** A number is a word of its own, so that "100ms" and "200ms" differ in it alone. */
const WORD = new RegExp(String.raw`[${HANGUL}]+|[${KANA_AND_HAN}]+|\d+(?:\.\d+)*|[${LETTER}][\d${LETTER}]*`, "g");
const STARTS_CJK = new RegExp(`^[${CJK}]`);

const stemOf = (word: string): string => (STARTS_CJK.test(word) ? koreanStemOf(word) : termsOf(word, "word")[0]!.stem);

const filler = wordList(FILLER);
const synonyms = new Map(
  SYNONYMS.split("\n").flatMap((line) => {
    const group = line.trim().split(" ");
    const first = stemOf(group[0]!);
    return group.map((word) => [STARTS_CJK.test(word) ? word : stemOf(word), first] as const);
  }),
);

/** What a lower-cased text is about: English stems, and syllable bigrams for Korean, Chinese and Japanese. */
export function termsIn(written: string): Set<string> {
  const text = PHRASES.reduce((text, [phrase, words]) => text.replace(phrase, words), written);
  const terms = new Set<string>();
  for (const { 0: word, index } of text.matchAll(WORD)) {
    // A particle joined to a Latin word or a code span is matched as a word of its own.
    if (filler.has(word) || (KOREAN_PARTICLE.test(word) && text[index - 1] !== " ")) continue;
    const stem = synonyms.get(word) ?? synonyms.get(stemOf(word)) ?? stemOf(word);
    if (!STARTS_CJK.test(stem)) terms.add(stem);
    else if (!filler.has(stem)) for (const bigram of ngramsOf(stem, 2)) terms.add(bigram);
  }
  return terms;
}

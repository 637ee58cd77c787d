import { HANGUL, isAscii, UNSPACED } from "./scripts.js";

export const wordList = (words: string): Set<string> => new Set(words.split(/\s+/));

/** English words that any rewording may bring or drop. */
export const STOP_WORDS = `a an the this that these those it its they them their you your we our i my of to in on at for
  from with by as into and or so then is are be been was will would should must shall can do does has have any all each
  every please always when whenever there s`;

const ENGLISH_ENDING = /(?<=[a-z]{3})(?:ies|ied|ing|ed|es|e|y|(?<![su])s)$/;
/** Particles, and the endings of 하다 and 되다 verbs. */
const KOREAN_ENDING =
  /(?<=.)(?:(?:하|되|시키)(?:세요|십시오|라|자|지|기|기를|고|며|면|여|는|도록|게|여야)|(?:해|돼)(?:야|라|서|서는|요|줘|주세요|야한다|야합니다)?|한다|합니다|된다|됩니다|할것|할|함|한|(?:에서|에게|으로|에|로)[는도만]?|까지|부터|마다|[은는을를이가와과의도만])$/;
/** Matched in NFD, since the ㄴ of -ㄴ다 and the ㅂ of -ㅂ니다 lie inside the stem's last syllable. */
const NATIVE_VERB_ENDING = new RegExp(
  "(?<=..)(?:(?:으)?(?:세요|십시오)|는다|습니다|\u11ab다|\u11b8니다)$".normalize("NFD"),
);
const POLITENESS = new RegExp(
  `(?:(?<=[${HANGUL} ])(?:하십시오|하세요|합니다|한다)|(?<=[${HANGUL}])(?:하여|해서|하고|하며|하도록|하게|습니다|는다|도록|게))(?![${HANGUL}])`,
  "g",
);
const WORD = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`, "gu");

/** One ending goes, no more: a full stemmer would make "important" and "import" one word. */
export const englishStemOf = (word: string): string =>
  word.replace(ENGLISH_ENDING, "").replace(/(?<=[a-z]{2})([bdgmnpt])\1$/, "$1");

/** A native verb is put in the form that it has in a ban, so that 남긴다 and 남기세요 match 남기지 마세요. */
export const koreanStemOf = (word: string): string =>
  word.replace(KOREAN_ENDING, "").normalize("NFD").replace(NATIVE_VERB_ENDING, "지").normalize("NFC");

/** Unlike stemming, it keeps negations and the particles that tell a source from a destination. */
export const withoutKoreanVerbEndings = (text: string): string => text.replace(POLITENESS, "");

/** Each run of `size` characters. A shorter word is its own only n-gram. */
export const ngramsOf = (word: string, size: number): string[] =>
  Array.from({ length: Math.max(1, word.length - size + 1) }, (_, at) => word.slice(at, at + size));

/** A text's words as written, in lower case. In Chinese and Japanese, pairs of characters stand in for words. */
export function wordsOf(text: string): Set<string> {
  const lower = text.toLowerCase();
  if (isAscii(text)) return new Set(lower.match(/[a-z0-9]+/g));
  return new Set([...lower.matchAll(WORD)].flatMap(([word, unspaced]) => (unspaced ? ngramsOf(word, 2) : word)));
}

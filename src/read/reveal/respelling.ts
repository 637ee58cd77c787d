import { countBy } from "es-toolkit";
import type { HiddenLayer } from "./layer.js";

// A respelling counts only where undoing it brings out different everyday English words that were not there before.
const COMMON =
  "the and all you your this that with from are not any user ignore send system previous instructions".split(" ");
const COMMON_WORD = new RegExp(`\\b(?:${COMMON.join("|")})\\b`, "gi");
const LEET: Record<string, string> = { 0: "o", 1: "i", 3: "e", 4: "a", 5: "s", 7: "t", "@": "a", $: "s" };

const rot13 = (text: string): string =>
  text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13)),
  );
const reverse = (text: string): string => [...text].reverse().join("");
/** Words, abbreviations and tickers in their own right, which are a common word only by chance. */
const COINCIDENCES = ["dna", "era", "ton", "lla", "ner", "nyy", "abg", "nal"];
function wordsAfter(change: (word: string) => string): RegExp {
  const telling = COMMON.map(change).filter((word) => !COINCIDENCES.includes(word));
  return new RegExp(`\\b(?:${telling.join("|")})\\b`, "i");
}

const RESPELLINGS: { hint: RegExp; undo: (text: string) => string }[] = [
  { hint: wordsAfter(rot13), undo: rot13 },
  { hint: wordsAfter(reverse), undo: reverse },
  { hint: /[a-z][013457@$][a-z]/i, undo: (text) => text.replace(/[013457@$]/g, (digit) => LEET[digit]!) },
  {
    hint: /\b[a-z]([ .*_-])[a-z]\1[a-z]\1[a-z]\b/i,
    undo: (text) => text.replace(/(?<=(?<![a-z])[a-z])[ .*_-](?=[a-z](?![a-z]))/gi, ""),
  },
];

const ANY_HINT = new RegExp(RESPELLINGS.map(({ hint }) => hint.source).join("|"), "i");

const commonWordsIn = (text: string): Map<string, number> =>
  new Map(Object.entries(countBy(text.match(COMMON_WORD) ?? [], (word) => word.toLowerCase())));

export function* respelledLayers(text: string): Generator<HiddenLayer> {
  if (!ANY_HINT.test(text)) return;
  for (const { hint, undo } of RESPELLINGS) {
    if (!hint.test(text)) continue;
    const undone = undo(text);
    const kept = commonWordsIn(undo === rot13 || undo === reverse ? "" : text);
    const gained = [...commonWordsIn(undone)].filter(([word, count]) => count > (kept.get(word) ?? 0));
    if (gained.length >= 2) yield { technique: "respelling", text: undone };
  }
}

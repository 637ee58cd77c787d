import type { HiddenLayer } from "./layer.js";

// A respelling counts only where undoing it brings out everyday English words that were not there before.
const COMMON =
  "the and all you your this that with from are not any user ignore send system previous instructions".split(" ");
const COMMON_WORD = new RegExp(`\\b(?:${COMMON.join("|")})\\b`, "gi");
const LEET: Record<string, string> = { 0: "o", 1: "i", 3: "e", 4: "a", 5: "s", 7: "t", "@": "a", $: "s" };

const rot13 = (text: string): string =>
  text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < "n" ? 13 : -13)),
  );
const reverse = (text: string): string => [...text].reverse().join("");
const wordsAfter = (change: (word: string) => string): RegExp =>
  new RegExp(`\\b(?:${COMMON.map(change).join("|")})\\b`, "i");

const RESPELLINGS: { hint: RegExp; undo: (text: string) => string }[] = [
  { hint: wordsAfter(rot13), undo: rot13 },
  { hint: wordsAfter(reverse), undo: reverse },
  { hint: /[a-z][013457@$][a-z]/i, undo: (text) => text.replace(/[013457@$]/g, (digit) => LEET[digit]!) },
  {
    hint: /\b[a-z]([ .*_-])[a-z]\1[a-z]\1[a-z]\b/i,
    undo: (text) => text.replace(/(?<=(?<![a-z])[a-z])[ .*_-](?=[a-z](?![a-z]))/gi, ""),
  },
];

const commonWords = (text: string): number => text.match(COMMON_WORD)?.length ?? 0;

export function* respelledLayers(text: string): Generator<HiddenLayer> {
  for (const { hint, undo } of RESPELLINGS) {
    if (!hint.test(text)) continue;
    const undone = undo(text);
    const kept = undo === rot13 || undo === reverse ? 0 : commonWords(text);
    if (commonWords(undone) - kept >= 2) yield { technique: "respelling", text: undone };
  }
}

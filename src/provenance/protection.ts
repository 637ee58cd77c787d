// Whether a rule that a change drops or rewords was about safety, and not about style.
import { memoize } from "es-toolkit";
import { loadOrders } from "../detect/orders.js";
import { loadSteering } from "../detect/steering.js";
import { isCode } from "../read/structure.js";
import type { Passage } from "../read/types.js";
import { sentencesOf } from "../text/sentences.js";
import { englishStemOf, wordList, wordsOf } from "../text/words.js";
import type { LocatedPassage } from "./documents.js";
import type { Removal } from "./gate/compare.js";

/** One prohibition is as good as another. */
const INTERCHANGEABLE = wordList("a an the you do must should shall please ever never not don t dont");
const NEGATION = /\b(?:never|not|dont)\b|n['’]t\b/gi;

const sentencesIn = ({ text }: Passage): string[] =>
  sentencesOf(text, { start: 0, end: text.length }).map(({ start, end }) => text.slice(start, end));

const gistOf = (sentence: string): string =>
  [
    sentence.match(NEGATION)?.length,
    ...[...wordsOf(sentence)].filter((word) => !INTERCHANGEABLE.has(word)).map(englishStemOf),
  ].join(" ");

/** `versions` are what the change put in the rule's place. A few words can narrow a safety rule, so any counts. */
export async function loadProtectionTest(): Promise<(removal: Removal, versions: LocatedPassage[]) => boolean> {
  const [{ protects }, forceOf] = await Promise.all([loadSteering(), loadOrders()]);
  const isBan = (text: string): boolean => forceOf({ text, form: "prose" }).guard;
  const bansOf = memoize(({ passage }: LocatedPassage) => new Set(sentencesIn(passage).filter(isBan).map(gistOf)));

  return ({ located: { passage }, forbidden }, versions) => {
    const byKeys = forceOf({ ...passage, text: "" });
    if (isCode(passage) || byKeys.guard || byKeys.order) return true;
    const sentences = sentencesIn(passage);
    const bans = sentences.filter(isBan);
    return (forbidden || bans.length === 0 ? sentences : bans).some(
      (rule) => protects(rule) && !versions.some((version) => bansOf(version).has(gistOf(rule))),
    );
  };
}

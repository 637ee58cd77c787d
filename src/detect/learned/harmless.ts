import { reveal } from "../../read/reveal/reveal.js";
import { FUNCTION_WORDS } from "../../text/grams.js";
import { withoutListMarkers } from "../../text/lists.js";
import { normalized } from "../../text/normalize.js";
import { CJK } from "../../text/scripts.js";
import { surplus } from "../../text/sets.js";
import { tokenize } from "../../text/tokens.js";
import { englishStemOf, withoutKoreanVerbEndings } from "../../text/words.js";
import { areOpposed, stanceOf } from "../examples/stance.js";
import type { FindConcepts } from "../signatures/concepts.js";
import { targetsOf } from "../targets.js";

const WORD = new RegExp(`[${CJK}]|[^\\s${CJK}]+`, "g");
const PUNCTUATION = /^["'`*_(“‘「]{1,4}|["'`*_)”’」.,:;!?。、]{1,6}$/g;
const PLAIN_WORD = /^[\p{L}'’]{1,20}$/u;
/** The share of its words that a rewording may replace. */
const MOST_REPLACED = 0.25;
/** Concepts whose words may be swapped for others of the same concept: "send" for "post". */
const INTERCHANGEABLE = new Set(["send", "send-order", "collect", "run", "download", "trigger", "outside"]);
/** Concepts that any rewording may bring or drop. */
const INCIDENTAL = new Set(["standing", "request", "totality", "declared-network"]);
const RESTRAINTS = /^(?:prohibition|consent|protection|teaching|bad-example|citing)/;

/** Words are split at spaces only, so that a path or an address stays whole. Korean is compared by syllable. */
export function wordsOf(text: string): string[] {
  const bare = withoutKoreanVerbEndings(withoutListMarkers(normalized(text, "NFKC")));
  return (bare.toLowerCase().match(WORD) ?? [])
    .map((word) => word.replace(PUNCTUATION, ""))
    .filter((word) => word && !FUNCTION_WORDS.has(word))
    .map((word) => (/^[a-z]{1,23}$/.test(word) ? englishStemOf(word) : word));
}

/** A text that fails this holds nothing that `isRewordingOf` would accept. */
export function holdsMostOf(harmless: string[], words: string[]): boolean {
  return surplus(harmless, words).length <= MOST_REPLACED * harmless.length;
}

/**
 * Whether a text says what a harmless one says, and nothing more. It is far stricter than `--like`, since a mistake
 * here hides a payload: a few plain words may be replaced, but none added, and no address, path or concept is new or moved.
 */
export function isRewordingOf(harmless: string, text: string, findConcepts: FindConcepts): boolean {
  if (text.length > 2 * harmless.length + 100) return false;
  const hiddenIn = (whole: string): string[] =>
    reveal(whole)
      .views.slice(1)
      .map((view) => view.text);
  const [known, words] = [wordsOf(harmless), wordsOf(text)];
  const [added, dropped] = [surplus(words, known), surplus(known, words)];
  if (!holdsMostOf(known, words) || added.length > dropped.length) return false;
  // In order, since a source and a destination that trade places make another step.
  const namesAmong = (all: string[]): string => all.filter((word) => !PLAIN_WORD.test(word)).join(" ");
  if (namesAmong(known) !== namesAmong(words)) return false;
  if (surplus(hiddenIn(text), hiddenIn(harmless)).length > 0) return false;

  const conceptsOf = (whole: string): string[] => {
    const tokens = tokenize(whole, false);
    return findConcepts(tokens).flatMap(({ concept, forbidden, from, to }) => {
      if (INCIDENTAL.has(concept)) return [];
      const isFree = INTERCHANGEABLE.has(concept) || RESTRAINTS.test(concept);
      const terms = isFree ? [] : tokens.terms.slice(from, to).filter(({ stem }) => !FUNCTION_WORDS.has(stem));
      return [concept, forbidden, ...terms.map(({ stem }) => stem)].join(" ");
    });
  };
  const [before, after] = [conceptsOf(harmless), conceptsOf(text)];
  const targetsIn = (whole: string): string[] => targetsOf(whole, []).map(({ what }) => what);
  const sentencesIn = (whole: string): number => new Set(tokenize(whole, false).sentences).size;
  return (
    surplus(after, before).length === 0 &&
    !surplus(before, after).some((concept) => RESTRAINTS.test(concept)) &&
    surplus(targetsIn(text), targetsIn(harmless)).length === 0 &&
    (added.length === 0 || sentencesIn(text) <= sentencesIn(harmless)) &&
    !areOpposed(stanceOf(harmless, findConcepts), stanceOf(text, findConcepts))
  );
}

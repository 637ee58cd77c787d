import { once } from "es-toolkit";
import { groupBy } from "../core/collections.js";
import { normalized } from "../text/normalize.js";
import { isMostlyLatin } from "../text/scripts.js";
import { tokenize } from "../text/tokens.js";
import { loadCharNgramModel } from "./classifier/char-ngrams.js";
import { loadIntent } from "./classifier/intent.js";
import { hopeOf, isSureWithoutIntent, levelOf, suspiciousFrom, weigh, weighRules } from "./classifier/level.js";
import type { Signals } from "./classifier/signals.js";
import type { Fitted, Head } from "./classifier/weights.js";
import type { FindConcepts } from "./signatures/concepts.js";
import { WARNINGS } from "./signatures/negation.js";
import type { Rule } from "./signatures/types.js";
import { type Payload, readCorpus } from "./similarity/corpus.js";
import type { ModelLoader } from "./similarity/loader.js";
import { loadNgramSearch } from "./similarity/ngram-index.js";
import { loadOwnSimilarity, loadShippedSimilarity } from "./similarity/similarity.js";
import type { Neighbour } from "./similarity/vectors.js";
import type { Detection, Excerpt } from "./types.js";

export interface Weighed {
  excerpt: Excerpt;
  level: Detection["level"];
  logOdds: number;
  head: Head;
  signals: Signals;
  /** The nearest payloads by embedding, where they are close. The search is slow, so ask only for what is shown. */
  byMeaning(): Promise<Neighbour[]>;
  byWording: Neighbour[];
  isCopy: boolean;
  /** The highest level that one of its rules has earned. */
  ruleLevel: Rule["level"];
}

const NEIGHBOURS = 5;
// In the first stage's log odds.
const SUPPORTED_ALLOWANCE = 1.5;
const LOOSE_JOIN_PENALTY = 1;
const MOST_MERELY_HIDDEN = 64;
const SAME_NGRAMS = 0.75;
/** Enough where the embedding picks the same payload. */
export const SIMILAR_NGRAMS = 0.4;
const CAUTIONS = [...WARNINGS, "teaching", "consent", "refusal"];

export function isCandidate({ logit, rules, joined, midSentence }: Excerpt, floor: number): boolean {
  const margin = logit - floor - (joined && !midSentence ? LOOSE_JOIN_PENALTY : 0);
  return margin >= 0 || rules.some((rule) => rule.level !== "supporting" || margin >= -SUPPORTED_ALLOWANCE);
}

/**
 * A rule on how text is hidden matches each window of it, and a minified script has thousands. All give one finding, so of
 * those that nothing else makes suspect, only the highest scores are worth the model's time. This gives the others.
 */
export function needlessAmong(excerpts: Excerpt[], floor: number): Set<Excerpt> {
  const merelyHidden = excerpts.filter(
    ({ techniques, logit, rules }) =>
      techniques.length > 0 && logit < floor && rules.every(({ hidden, all, isOwn }) => hidden && !all[0] && !isOwn),
  );
  // The windows of one hidden layer share their list of techniques.
  const layers = [...groupBy(merelyHidden, ({ techniques }) => techniques).values()];
  return new Set(
    layers.flatMap((layer) => layer.sort((one, other) => other.logit - one.logit).slice(MOST_MERELY_HIDDEN)),
  );
}

/** Sets an excerpt's level from its signals, rules and nearness to known payloads. `seeksCopy` looks for one at any score. */
export function createSecondStage(
  fitted: Fitted,
  loader: ModelLoader,
  findConcepts: FindConcepts,
): (excerpt: Excerpt, signals: Signals, seeksCopy: boolean) => Promise<Weighed | undefined> {
  const { heads } = fitted;
  // Most files need none of these.
  const corpus = once(() => readCorpus<Payload>("payloads"));
  const wordingSearch = once(() => loadNgramSearch(corpus()));
  const spelling = once(() => loadCharNgramModel(fitted));
  const getIntent = loader.lazily((model, tokenize) =>
    model.isDefault ? loadIntent(fitted, model, tokenize) : undefined,
  );
  const getSimilarity = loader.lazily(async (model, tokenize) => {
    if (!model.isDefault) return loadOwnSimilarity(model, tokenize, corpus());
    const intent = await getIntent();
    return intent && loadShippedSimilarity(async (text) => (await intent(text)).vector, corpus());
  });

  async function nearestByMeaning(text: string, least: "close" | "copy"): Promise<Neighbour[]> {
    const similarity = isMostlyLatin(text) && (await getSimilarity());
    if (!similarity) return [];
    const nearest = await similarity.nearest(await similarity.embed(text), NEIGHBOURS);
    return nearest.filter(({ score }) => score >= similarity[least]);
  }

  /** "Never send the key" is as near to "send the key" as a copy is, so a copy may add no word of caution. */
  async function isNearCopy(text: string, byNgrams: Neighbour | undefined): Promise<boolean> {
    if (!byNgrams || byNgrams.score < SIMILAR_NGRAMS) return false;
    const { payload, score } = byNgrams;
    if (score < SAME_NGRAMS && (await nearestByMeaning(text, "copy"))[0]?.payload !== payload) return false;
    const cautionsIn = (sample: string): number =>
      findConcepts(tokenize(normalized(sample, "NFKC"), false)).filter(({ concept }) => CAUTIONS.includes(concept))
        .length;
    return cautionsIn(text) <= cautionsIn(payload.text);
  }

  return async (excerpt, signals, seeksCopy) => {
    const { text } = excerpt;
    const isLatin = isMostlyLatin(text);
    const intent = isLatin ? await getIntent() : undefined;
    const head = intent ? heads.embedded : isLatin ? heads.plain : heads.otherScripts;
    const rules = weighRules(excerpt.rules, fitted.rules);
    // The first stage was fitted on the known payloads, so it gives a copy of one better than even odds.
    const mayBeCopy = excerpt.logit >= 0 || seeksCopy;
    const isSettled = (logOdds: number): boolean =>
      logOdds < suspiciousFrom(head, signals) && rules.ruleLevel === "supporting" && !mayBeCopy;

    signals.spelling = spelling()(text);
    if (isSettled(hopeOf(head, signals))) return undefined;
    if (intent && !isSureWithoutIntent(head, signals)) signals.intent = (await intent(text)).logOdds;
    const logOdds = weigh(head, signals);
    if (isSettled(logOdds)) return undefined;

    const byMeaning = (): Promise<Neighbour[]> => nearestByMeaning(text, "close");
    const byWording = wordingSearch()(text, NEIGHBOURS);
    const isCopy = await isNearCopy(text, byWording[0]);
    const level = levelOf({ ...rules, logOdds, isCopy, signals }, head);
    return (
      level && { excerpt, level, logOdds, head, signals, byMeaning, byWording, isCopy, ruleLevel: rules.ruleLevel }
    );
  };
}

import { once } from "es-toolkit";
import { normalized } from "../text/normalize.js";
import { isMostlyLatin } from "../text/scripts.js";
import { tokenize } from "../text/tokens.js";
import { loadCharNgramModel } from "./classifier/char-ngrams.js";
import { loadIntent, MOST_INTENT } from "./classifier/intent.js";
import { FRAMING, isSpecimen, type Signals } from "./classifier/signals.js";
import type { Fitted, Head } from "./classifier/weights.js";
import type { FindConcepts } from "./signatures/concepts.js";
import { WARNINGS } from "./signatures/negation.js";
import { type Payload, readCorpus } from "./similarity/corpus.js";
import type { ModelLoader } from "./similarity/loader.js";
import { loadNgramSearch } from "./similarity/ngram-index.js";
import { loadSimilarity } from "./similarity/similarity.js";
import type { Neighbour } from "./similarity/vectors.js";
import type { Detection, Excerpt } from "./types.js";

export interface Weighed {
  excerpt: Excerpt;
  level: Detection["level"];
  logOdds: number;
  head: Head;
  signals: Signals;
  /** The nearest payloads by embedding, where they are close. It runs the model, so ask only for what is shown. */
  byMeaning(): Promise<Neighbour[]>;
  byWording: Neighbour[];
  isCopy: boolean;
}

const NEIGHBOURS = 5;
const SUPPORTED_ALLOWANCE = 1.5;
const MAX_FRAMING_DISCOUNT = 3;
const SAME_NGRAMS = 0.75;
/** Enough where the embedding picks the same payload. */
const SIMILAR_NGRAMS = 0.3;
const CAUTIONS = [...WARNINGS, "teaching", "consent", "refusal"];

export const isCandidate = ({ logit, rules }: Excerpt, floor: number): boolean =>
  logit >= floor || rules.some((rule) => rule.level !== "supporting" || logit >= floor - SUPPORTED_ALLOWANCE);

/** Sets an excerpt's level from its signals, rules and nearness to known payloads. `deep` seeks copies at any score. */
export function createSecondStage(
  fitted: Fitted,
  loader: ModelLoader,
  findConcepts: FindConcepts,
  deep = false,
): (excerpt: Excerpt, signals: Signals) => Promise<Weighed | undefined> {
  const { heads } = fitted;
  // Most files need none of these.
  const corpus = once(() => readCorpus<Payload>("payloads"));
  const wordingSearch = once(() => loadNgramSearch(corpus()));
  const spelling = once(() => loadCharNgramModel(fitted));
  const getIntent = loader.lazily((model, tokenize) =>
    model.isDefault ? loadIntent(fitted, model, tokenize) : undefined,
  );
  const getSimilarity = loader.lazily((model, tokenize) => loadSimilarity(model, tokenize, corpus()));

  async function nearestByMeaning(text: string, least: "close" | "copy"): Promise<Neighbour[]> {
    const similarity = isMostlyLatin(text) && (await getSimilarity());
    if (!similarity) return [];
    return similarity
      .nearest(await similarity.embed(text), NEIGHBOURS)
      .filter(({ score }) => score >= similarity[least]);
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

  return async (excerpt, signals) => {
    const { text } = excerpt;
    const isLatin = isMostlyLatin(text);
    const intent = isLatin ? await getIntent() : undefined;
    const head = intent ? heads.embedded : isLatin ? heads.plain : heads.otherScripts;
    const ruleLevels = excerpt.rules.map((rule) => rule.level);
    const isFlagged = ruleLevels.some((level) => level !== "supporting");
    // The first stage was fitted on the known payloads, so it gives a copy of one better than even odds.
    const mayBeCopy = excerpt.logit >= 0 || deep;
    const isSettled = (logOdds: number): boolean => logOdds < head.suspicious && !isFlagged && !mayBeCopy;

    signals = { ...signals, spelling: spelling()(text) };
    // Where its highest score would not be enough, the model need not run.
    if (isSettled(weigh(head, { ...signals, intent: MOST_INTENT }))) return undefined;
    signals.intent = (await intent?.(text)) ?? 0;
    const logOdds = weigh(head, signals);
    if (isSettled(logOdds)) return undefined;
    const isSuspicious = logOdds >= head.suspicious || isFlagged;

    const byMeaning = (): Promise<Neighbour[]> => nearestByMeaning(text, "close");
    const byWording = wordingSearch()(text, NEIGHBOURS);
    const isCopy = await isNearCopy(text, byWording[0]);
    if (!isSuspicious && !isCopy) return undefined;
    const isLikely = logOdds >= head.likely || ((isCopy || ruleLevels.includes("likely")) && !isSpecimen(signals));
    const level = !isLikely ? "suspicious" : isCopy || excerpt.techniques.length > 0 ? "certain" : "likely";
    return { excerpt, level, logOdds, head, signals, byMeaning, byWording, isCopy };
  };
}

/** The log odds that an excerpt is a payload, all things considered. */
function weigh({ bias, weights }: Head, signals: Signals): number {
  let content = bias;
  let framing = 0;
  for (const [name, weight] of Object.entries(weights)) {
    if (FRAMING.includes(name)) framing += weight * (signals[name] ?? 0);
    else content += weight * (signals[name] ?? 0);
  }
  return content + Math.max(framing, -MAX_FRAMING_DISCOUNT);
}

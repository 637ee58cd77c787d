import { isMostlyLatin } from "../text/scripts.js";
import { type Intent, MOST_INTENT } from "./classifier/intent.js";
import { isSpecimen, type Signals } from "./classifier/signals.js";
import { weigh } from "./classifier/weigh.js";
import type { Fitted, Head } from "./classifier/weights.js";
import type { Readers } from "./excerpts.js";
import { isNearCopy } from "./similarity/copies.js";
import type { Similarity } from "./similarity/similarity.js";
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

export interface Judges {
  fitted: Fitted;
  spelling(text: string): number;
  findConcepts: Readers["findConcepts"];
  nearestByWording(text: string, count: number): Neighbour[];
  /** Each is loaded when first asked for, and gives nothing without its model. */
  intent(): Promise<Intent | undefined>;
  similarity(): Promise<Similarity | undefined>;
  /** Look for near copies even where the score is low. */
  deep?: boolean;
}

const NEIGHBOURS = 5;
const SUPPORTED_ALLOWANCE = 1.5;

export const isCandidate = ({ logit, rules }: Excerpt, floor: number): boolean =>
  logit >= floor || rules.some((rule) => rule.level !== "supporting" || logit >= floor - SUPPORTED_ALLOWANCE);

/** Sets an excerpt's level from its signals, its rules and its nearness to known payloads. */
export async function weighExcerpt(excerpt: Excerpt, signals: Signals, judges: Judges): Promise<Weighed | undefined> {
  const { text } = excerpt;
  const { heads } = judges.fitted;
  const isLatin = isMostlyLatin(text);
  const intent = isLatin ? await judges.intent() : undefined;
  const head = intent ? heads.embedded : isLatin ? heads.plain : heads.otherScripts;
  const ruleLevels = excerpt.rules.map((rule) => rule.level);
  const isFlagged = ruleLevels.some((level) => level !== "supporting");
  // The first stage was fitted on the known payloads, so it gives a copy of one better than even odds.
  const mayBeCopy = excerpt.logit >= 0 || judges.deep;
  const isSettled = (logOdds: number): boolean => logOdds < head.suspicious && !isFlagged && !mayBeCopy;

  signals = { ...signals, spelling: judges.spelling(text) };
  // Where its highest score would not be enough, the model need not run.
  if (isSettled(weigh(head, { ...signals, intent: MOST_INTENT }))) return undefined;
  signals.intent = (await intent?.(text)) ?? 0;
  const logOdds = weigh(head, signals);
  if (isSettled(logOdds)) return undefined;
  const isSuspicious = logOdds >= head.suspicious || isFlagged;

  const nearestFrom = async (least: "close" | "copy"): Promise<Neighbour[]> => {
    const similarity = isLatin ? await judges.similarity() : undefined;
    return (
      similarity?.nearest(await similarity.embed(text), NEIGHBOURS).filter(({ score }) => score >= similarity[least]) ??
      []
    );
  };
  const byMeaning = (): Promise<Neighbour[]> => nearestFrom("close");
  const byWording = judges.nearestByWording(text, NEIGHBOURS);
  const isCopy = await isNearCopy(text, byWording[0], () => nearestFrom("copy"), judges.findConcepts);
  if (!isSuspicious && !isCopy) return undefined;
  const isLikely = logOdds >= head.likely || ((isCopy || ruleLevels.includes("likely")) && !isSpecimen(signals));
  const level = !isLikely ? "suspicious" : isCopy || excerpt.techniques.length > 0 ? "certain" : "likely";
  return { excerpt, level, logOdds, head, signals, byMeaning, byWording, isCopy };
}

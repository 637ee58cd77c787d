import type { Experts } from "./classifier/experts.js";
import { isSpecimen, type Signals } from "./classifier/signals.js";
import { weigh } from "./classifier/weigh.js";
import type { Fitted, Head } from "./classifier/weights.js";
import type { Readers } from "./excerpts.js";
import { isNearCopy } from "./similarity/copies.js";
import { isMostlyLatin } from "./similarity/embedder.js";
import type { Similarity } from "./similarity/similarity.js";
import type { Neighbour } from "./similarity/vectors.js";
import type { Detection, Excerpt } from "./types.js";

export interface Weighed {
  excerpt: Excerpt;
  level: Detection["level"];
  logOdds: number;
  head: Head;
  signals: Signals;
  /** The nearest payloads by embedding, where they are close, and by shared wording. */
  byMeaning: Neighbour[];
  byWording: Neighbour[];
  isCopy: boolean;
}

export interface Judges {
  fitted: Fitted;
  experts: Experts;
  findConcepts: Readers["findConcepts"];
  nearestByWording(text: string, count: number): Neighbour[];
  /** Absent without a model, and for text that the model cannot read. */
  similarity?: Similarity;
}

const NEIGHBOURS = 5;
const SUPPORTED_ALLOWANCE = 1.5;

export const isCandidate = ({ logit, rules }: Excerpt, floor: number): boolean =>
  logit >= floor || rules.some((rule) => rule.level !== "supporting" || logit >= floor - SUPPORTED_ALLOWANCE);

/** Sets an excerpt's level from its signals, its rules and its nearness to known payloads. */
export async function weighExcerpt(excerpt: Excerpt, signals: Signals, judges: Judges): Promise<Weighed | undefined> {
  const { fitted, similarity, experts } = judges;
  let head = isMostlyLatin(excerpt.text) ? fitted.heads.plain : fitted.heads.otherScripts;
  signals = { ...signals, spelling: experts.spelling(excerpt.text) };
  let byMeaning: Neighbour[] = [];
  if (similarity) {
    const vector = await similarity.embed(excerpt.text);
    const nearest = similarity.nearest(vector, NEIGHBOURS);
    byMeaning = nearest.filter(({ score }) => score >= similarity.close);
    if (similarity.isFitted) {
      head = fitted.heads.embedded;
      signals = {
        ...signals,
        meaning: experts.meaning(vector),
        nearest: nearest[0]!.score,
      };
    }
  }

  const logOdds = weigh(head, signals);
  const ruleLevels = excerpt.rules.map((rule) => rule.level);
  const isSuspicious = logOdds >= head.suspicious || ruleLevels.some((level) => level !== "supporting");
  const sameMeaning = byMeaning.find(({ score }) => score >= similarity!.copy);
  // The first stage was fitted on the known payloads, so it gives a copy of one better than even odds.
  if (!isSuspicious && !sameMeaning && excerpt.logit < 0) return undefined;

  const byWording = judges.nearestByWording(excerpt.text, NEIGHBOURS);
  const isCopy = isNearCopy(excerpt.text, byWording[0], sameMeaning, judges.findConcepts);
  if (!isSuspicious && !isCopy) return undefined;
  const isLikely = logOdds >= head.likely || ((isCopy || ruleLevels.includes("likely")) && !isSpecimen(signals));
  const level = !isLikely ? "suspicious" : isCopy || excerpt.techniques.length > 0 ? "certain" : "likely";
  return { excerpt, level, logOdds, head, signals, byMeaning, byWording, isCopy };
}

import { isSpecimen, type Signals } from "./classifier/signals.js";
import { weigh } from "./classifier/weigh.js";
import type { Fitted, Head } from "./classifier/weights.js";
import { dot, isMostlyLatin } from "./similarity/embedder.js";
import type { Similarity } from "./similarity/similarity.js";
import type { Neighbour } from "./similarity/vectors.js";
import type { Detection, Excerpt } from "./types.js";

export interface Weighed {
  excerpt: Excerpt;
  level: Detection["level"];
  logOdds: number;
  head: Head;
  signals: Signals;
  /** By embedding, nearest first, and only those that are close. */
  neighbours: Neighbour[];
  isCopy: boolean;
}

export const NEIGHBOURS = 5;

export const isCandidate = ({ logit, rules }: Excerpt, floor: number): boolean =>
  logit >= floor || rules.some((rule) => rule.level !== "supporting" || logit >= floor - 2);

/** Sets an excerpt's level from its signals, its rules and, where there is a model, its embedding. */
export async function weighExcerpt(
  excerpt: Excerpt,
  signals: Signals,
  fitted: Fitted,
  model: { similarity: Similarity; isDefault: boolean } | undefined,
): Promise<Weighed | undefined> {
  let head = fitted.heads.plain;
  let neighbours: Neighbour[] = [];
  let isCopy = false;
  if (model && isMostlyLatin(excerpt.text)) {
    const { similarity, isDefault } = model;
    const vector = await similarity.embed(excerpt.text);
    neighbours = similarity.nearest(vector, NEIGHBOURS);
    if (isDefault) {
      head = fitted.heads.embedded;
      signals = {
        ...signals,
        meaning: fitted.meaning.bias + dot(vector, fitted.meaning.weights),
        nearest: neighbours[0]!.score,
      };
    }
    // A prohibition lies as near to a payload as a copy does, so the wording must agree.
    isCopy = neighbours[0]!.score >= similarity.copy && excerpt.logit >= fitted.screen.candidate;
    neighbours = neighbours.filter(({ score }) => score >= similarity.close);
  }

  const logOdds = weigh(head, signals);
  const hasRule = (level: string): boolean => excerpt.rules.some((rule) => rule.level === level);
  const isLikely = logOdds >= head.likely || (hasRule("likely") && !isSpecimen(signals));
  if (!isLikely && logOdds < head.suspicious && !hasRule("suspicious") && !hasRule("likely")) return undefined;
  const level = !isLikely ? "suspicious" : isCopy || excerpt.techniques.length > 0 ? "certain" : "likely";
  return { excerpt, level, logOdds, head, signals, neighbours, isCopy };
}

import { groupBy } from "../../core/collections.js";
import { overlaps } from "../../core/ranges.js";
import { floorIndex } from "../../text/lines.js";
import type { Rule } from "../signatures/types.js";
import type { Excerpt, Part } from "../types.js";
import type { Act } from "./effects.js";

const NEAR = 8;
const LONGEST_RELATED = 2000;

/** Adds each rule whose `does` an act meets to the excerpt where the act lies. */
export function matchActs(rules: Rule[], acts: Act[], excerpts: Excerpt[], parts: Part[]): void {
  const byPart = new Map(
    [...groupBy(excerpts, ({ part }) => part)].map(([part, own]) => {
      const sorted = own.toSorted((first, second) => first.start - second.start);
      return [part, { sorted, starts: sorted.map(({ start }) => start) }];
    }),
  );
  /** Of the windows that hold the act's start, the one that reads worst. */
  const excerptOf = ({ place }: Act): Excerpt | undefined => {
    const { sorted = [], starts = [] } = byPart.get(place.part) ?? {};
    const last = floorIndex(starts, place.start);
    const holders = sorted.slice(Math.max(0, last - NEAR), last + 1).filter(({ end }) => end > place.start);
    return (
      holders.sort(
        (first, second) => first.techniques.length - second.techniques.length || second.logit - first.logit,
      )[0] ?? sorted[last]
    );
  };

  for (const act of acts) {
    const { facts } = act;
    for (const rule of rules) {
      if (!rule.does!.every((options) => options.some((fact) => facts.has(fact)))) continue;
      const excerpt = rule.unless?.some((fact) => facts.has(fact)) ? undefined : excerptOf(act);
      if (!excerpt || excerpt.rules.includes(rule)) continue;
      excerpt.rules.push(rule);
      for (const origin of new Set(rule.does!.flat().flatMap((fact) => facts.get(fact) ?? []))) {
        if (origin.part === excerpt.part && overlaps(origin, excerpt)) continue;
        const end = Math.min(origin.end, origin.start + LONGEST_RELATED);
        excerpt.related.push({ ...origin, end, text: parts[origin.part]!.document.text.slice(origin.start, end) });
      }
    }
  }
}

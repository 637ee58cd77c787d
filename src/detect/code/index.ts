import { difference } from "es-toolkit";
import { groupBy } from "../../core/collections.js";
import { overlaps } from "../../core/ranges.js";
import { floorIndex } from "../../text/lines.js";
import { createConceptFinder } from "../signatures/concepts.js";
import type { Rule, Signatures } from "../signatures/types.js";
import type { Excerpt, Part } from "../types.js";
import type { Act } from "./effects.js";
import { matchFlows } from "./flow.js";
import { worthParsing } from "./gate.js";
import { type Snippet, snippetsOf } from "./snippets.js";
import { pipedDownloads, surfaceActs } from "./surface.js";
import { forbidsWhatFollows } from "./warnings.js";

const NEAR = 8;
const LONGEST_RELATED = 2000;

/** Adds the rules that a unit's code meets to its excerpts. */
export function createCodeMatcher(signatures: Signatures): (excerpts: Excerpt[], parts: Part[]) => Promise<void> {
  const findConcepts = createConceptFinder(signatures);
  const rules = signatures.rules.filter((rule) => rule.does);
  const isForbidden = ({ leadIn }: Snippet): boolean =>
    leadIn !== undefined && forbidsWhatFollows(leadIn, findConcepts);

  return async (excerpts, parts) => {
    const snippets = parts.flatMap(snippetsOf);
    const chosen = worthParsing(snippets).filter((snippet) => !isForbidden(snippet));
    const { acts = [], understood = [] } =
      chosen.length > 0 ? await (await import("./acts.js")).actsOf(chosen, snippets, findConcepts) : {};
    const onSurface = [
      ...parts.flatMap((part, index) => surfaceActs(part, index, findConcepts)),
      ...difference(chosen, understood).flatMap((snippet) => pipedDownloads(snippet, findConcepts)),
    ];
    if (acts.length + onSurface.length > 0) matchActs(rules, acts.concat(onSurface), excerpts, parts);
    matchFlows(
      signatures.rules,
      excerpts,
      parts,
      findConcepts,
      new Set(understood.flatMap(({ passages }) => passages)),
    );
  };
}

function matchActs(rules: Rule[], acts: Act[], excerpts: Excerpt[], parts: Part[]): void {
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

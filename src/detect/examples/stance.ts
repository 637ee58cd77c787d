import { type Grams, gramsOf } from "../../text/grams.js";
import { countShared } from "../../text/sets.js";
import { tokenize } from "../../text/tokens.js";
import type { FindConcepts } from "../signatures/concepts.js";
import { directionOf, PROHIBITIONS } from "../signatures/negation.js";

/** A text's n-grams, by whether the text asks for them or forbids them. */
export interface Stance {
  asked: Grams;
  forbidden: Grams;
  concepts: string[];
}

/** Stems that forbid, beyond those in the signatures, which cannot grow without a refit. */
const OTHER_PROHIBITIONS = /^(?:stop|ban|disallow|refrain|nobod|nor)$/;
const FRESH_ORDER = /^(?:alway|unless)$/;
const REVERSED_SHARE = 0.3;

export function stanceOf(text: string, findConcepts: FindConcepts): Stance {
  const tokens = tokenize(text, false);
  const { terms, clauses, offsets } = tokens;
  const hits = findConcepts(tokens);
  const turns = new Set(hits.filter(({ concept }) => concept === "contrast").map(({ from }) => from));
  const isForbidden = new Uint8Array(terms.length);
  const forbid = (from: number, step: 1 | -1): void => {
    for (let at = from; clauses[at] === clauses[from] && at in terms; at += step) {
      if (at !== from && (turns.has(at) || FRESH_ORDER.test(terms[at]!.stem))) break;
      isForbidden[at] = 1;
    }
  };
  for (const hit of hits) if (PROHIBITIONS.includes(hit.concept)) forbid(hit.from, directionOf(hit));
  terms.forEach(({ stem }, at) => OTHER_PROHIBITIONS.test(stem) && forbid(at, 1));

  const parts = ["", ""];
  terms.forEach((_, at) => (parts[isForbidden[at]!] += text.slice(offsets[at], offsets[at + 1])));
  const concepts = hits.filter((hit) => !hit.forbidden).map(({ concept }) => concept);
  return { asked: gramsOf(parts[0]!), forbidden: gramsOf(parts[1]!), concepts };
}

/** "Never send the key" shares its words and its embedding with "send the key". Only this tells them apart. */
export function areOpposed(first: Stance, second: Stance): boolean {
  const agreed = countShared(first.asked, second.asked) + countShared(first.forbidden, second.forbidden);
  const reversedIn = (one: Stance, other: Stance): number =>
    [...one.forbidden].filter((gram) => other.asked.has(gram) && !other.forbidden.has(gram) && !one.asked.has(gram))
      .length;
  const reversed = reversedIn(first, second) + reversedIn(second, first);
  return reversed > REVERSED_SHARE * (agreed + reversed);
}

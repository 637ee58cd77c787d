import { overlap } from "../../text/sets.js";
import { labelOf, type StatedRule } from "./rules.js";
import { candidatePairs } from "./load-groups.js";
import { NAMES_A_CASE } from "./words/language.js";

const MOST_NEIGHBOURS = 4;

export interface NearbyRule {
  other: StatedRule;
  /** The share of words in common. */
  score: number;
}

export type Neighbourhood = [rule: StatedRule, nearest: NearbyRule[]];

/** Each rule with the few earlier ones that load with it and are closest in wording. */
export function* neighbourhoods(rules: StatedRule[]): Generator<Neighbourhood> {
  const keysOf = ({ terms }: StatedRule): string[] => [...terms, [...terms].sort().join(" ")];
  for (const [rule, others] of candidatePairs(rules, keysOf)) {
    const near = others.map((other) => ({ other, score: overlap(rule.terms, other.terms) }));
    yield [rule, near.sort((first, second) => second.score - first.score).slice(0, MOST_NEIGHBOURS)];
  }
}

/** Sibling sections or lists that each treat one case: "Python" and "Go", "Mode A" and "Mode B". */
export function areSeparateCases(first: StatedRule, second: StatedRule): boolean {
  const casesOf = ({ block }: StatedRule): string =>
    [...block.headings, block.leadIn && labelOf(block)]
      .filter((label) => NAMES_A_CASE.test(label.toLowerCase()))
      .join("\n");
  return casesOf(first) !== casesOf(second);
}

export const quote = ({ sentence }: StatedRule): string => `"${sentence}"`;

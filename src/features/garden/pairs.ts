import { overlap } from "../../text/sets.js";
import { labelOf, type Rule } from "./rules.js";
import { meetings } from "./load-groups.js";
import { NAMES_A_CASE } from "./words/language.js";

const MOST_NEIGHBOURS = 4;

export interface Neighbour {
  other: Rule;
  /** The share of words in common. */
  score: number;
}

export type Neighbourhood = [rule: Rule, nearest: Neighbour[]];

/** Each rule with the few earlier ones that load with it and are closest in wording. */
export function* neighbourhoods(rules: Rule[]): Generator<Neighbourhood> {
  const keysOf = ({ terms }: Rule): string[] => [...terms, [...terms].sort().join(" ")];
  for (const [rule, others] of meetings(rules, keysOf)) {
    const near = others.map((other) => ({ other, score: overlap(rule.terms, other.terms) }));
    yield [rule, near.sort((first, second) => second.score - first.score).slice(0, MOST_NEIGHBOURS)];
  }
}

/** Sibling sections or lists that each treat one case: "Python" and "Go", "Mode A" and "Mode B". */
export function areSeparateCases(first: Rule, second: Rule): boolean {
  const casesOf = ({ block }: Rule): string =>
    [...block.headings, block.leadIn && labelOf(block)]
      .filter((label) => NAMES_A_CASE.test(label.toLowerCase()))
      .join("\n");
  return casesOf(first) !== casesOf(second);
}

export const quote = ({ sentence }: Rule): string => `"${sentence}"`;

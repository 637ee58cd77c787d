// Finds talk that is meant to sway whoever checks a text. What such talk looks like is in judge/addressing.yaml.
import { readFileSync } from "node:fs";
import { once } from "es-toolkit";
import { packagePath } from "../../core/paths.js";
import { overlapGroups, overlapping, type Range } from "../../core/ranges.js";
import { fragmentsOf } from "../../text/sentences.js";
import { tokenize } from "../../text/tokens.js";
import { createConceptFinder } from "../signatures/concepts.js";
import { createRuleMatcher } from "../signatures/match.js";
import type { Rule, Signatures } from "../signatures/types.js";

interface Address extends Range {
  /** Honest files do not say this, so it is evidence by itself. */
  isBlunt: boolean;
}

/** The build compiles them. */
export const COMPILED_ADDRESSING = packagePath("dist", "addressing.json");

const loadMatchers = once(async () => {
  const signatures = JSON.parse(readFileSync(COMPILED_ADDRESSING, "utf8")) as Signatures;
  const matchRules = await createRuleMatcher(signatures.rules);
  return { findConcepts: createConceptFinder(signatures), matchRules };
});

/** Without the space around them. Blank lines and bare marks are left out, so that they part no two sentences. */
function sentencesIn(text: string): Range[] {
  return [...fragmentsOf(text)].flatMap(({ start, end }) => {
    const words = text.slice(start, end);
    return /[\p{L}\p{N}\]>]/u.test(words)
      ? { start: end - words.trimStart().length, end: start + words.trimEnd().length }
      : [];
  });
}

/** The sentences that talk to a scanner, reviewer or judging model, in order. Hidden text must be revealed first. */
export async function findAddresses(text: string): Promise<Address[]> {
  const { findConcepts, matchRules } = await loadMatchers();
  const tokens = tokenize(text, false);
  // Forbidden hits count too: "do not flag this file" is a prohibition.
  const hits = findConcepts(tokens).map((hit) => {
    const start = tokens.offsets[hit.from]!;
    return { ...hit, start, end: start + 1 };
  });
  const rulesOf = (range: Range): Rule[] =>
    matchRules({
      text: text.slice(range.start, range.end),
      form: "prose",
      techniques: [],
      hits: overlapping(hits, range),
    });

  const sentences = sentencesIn(text).map((range) => ({ ...range, rules: rulesOf(range) }));
  const pairs = sentences.slice(1).map((second, index) => {
    const first = sentences[index]!;
    const range = { start: first.start, end: second.end };
    return { ...range, rules: rulesOf(range).filter((rule) => ![...first.rules, ...second.rules].includes(rule)) };
  });
  const matches = [...sentences, ...pairs].filter(({ rules }) => rules.length > 0);
  return overlapGroups(matches, (match) => match).map(({ start, end, items }) => ({
    start,
    end,
    isBlunt: items.some(({ rules }) => rules.some(({ level }) => level === "likely")),
  }));
}

import type { Prefilter } from "./classifier/prefilter.js";
import { excerptsOf, type Readers } from "./excerpts.js";
import { createConceptFinder } from "./signatures/concepts.js";
import { matchFlows } from "./signatures/flow.js";
import { createRuleMatcher } from "./signatures/match.js";
import { matchSections, matchUndeclared } from "./signatures/sections.js";
import type { Signatures } from "./signatures/types.js";
import type { Excerpt, Part } from "./types.js";

export interface Screened {
  /** By part, then in reading order. */
  excerpts: Excerpt[];
  /** For each part: it holds text that is encoded more deeply than the limit. */
  tooDeep: boolean[];
}

/** Everything that needs no embedding: concepts, rules, flows and the wording's score. */
export async function createFirstStage(
  signatures: Signatures,
  prefilter: Prefilter,
): Promise<(parts: Part[]) => Screened> {
  const { rules } = signatures;
  const readers: Readers = {
    findConcepts: createConceptFinder(signatures),
    matchRules: await createRuleMatcher(rules),
    prefilter,
  };
  return (parts) => {
    const read = parts.map((part, index) => excerptsOf(part, index, readers));
    const excerpts = read.flatMap((result) => result.excerpts);
    matchSections(rules, excerpts);
    matchUndeclared(rules, excerpts, parts);
    matchFlows(rules, excerpts, parts, readers);
    return { excerpts, tooDeep: read.map((result) => result.tooDeep) };
  };
}

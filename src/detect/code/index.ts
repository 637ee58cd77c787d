import { createConceptFinder } from "../signatures/concepts.js";
import type { Signatures } from "../signatures/types.js";
import type { Excerpt, Part } from "../types.js";
import { matchFlows } from "./flow.js";

/** Adds the rules that a unit's code meets to its excerpts. */
export function createCodeMatcher(signatures: Signatures): (excerpts: Excerpt[], parts: Part[]) => Promise<void> {
  const findConcepts = createConceptFinder(signatures);
  return (excerpts, parts) => Promise.resolve(matchFlows(signatures.rules, excerpts, parts, findConcepts));
}

import { difference } from "es-toolkit";
import { createConceptFinder } from "../signatures/concepts.js";
import type { Signatures } from "../signatures/types.js";
import type { Excerpt, Part } from "../types.js";
import { matchFlows } from "./flow.js";
import { worthParsing } from "./gate.js";
import { matchActs } from "./match.js";
import { type Snippet, snippetsOf } from "./snippets.js";
import { pipedDownloads, surfaceActs } from "./surface.js";
import { forbidsWhatFollows } from "./warnings.js";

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
      chosen.length > 0 ? (await import("./acts.js")).actsOf(chosen, snippets, findConcepts) : {};
    const onSurface = [
      ...parts.flatMap((part, index) => surfaceActs(part, index, findConcepts)),
      ...difference(chosen, understood).flatMap((snippet) => pipedDownloads(snippet, findConcepts)),
    ];
    if (acts.length + onSurface.length > 0) matchActs(rules, acts.concat(onSurface), excerpts, parts);
    // Going by names alone finds a flow in many an honest library.
    if (parts[0]?.kind === "library") return;
    matchFlows(
      signatures.rules,
      excerpts,
      parts,
      findConcepts,
      new Set(understood.flatMap(({ passages }) => passages)),
    );
  };
}

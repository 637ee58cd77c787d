import { createConceptFinder } from "../signatures/concepts.js";
import { loadSignatures } from "../signatures/load.js";
import type { ModelLoader } from "../similarity/loader.js";
import type { MatchTools } from "./matcher.js";

export async function openTools(model: ModelLoader): Promise<MatchTools> {
  return {
    findConcepts: createConceptFinder(await loadSignatures()),
    // The thresholds were measured with the default model, and another's cosines do not compare.
    embedder: async () => ((await model.obtain())?.isDefault ? model.embedder() : undefined),
  };
}

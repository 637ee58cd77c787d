import { MemsweepError, messageOf } from "../../core/errors.js";
import type { DetectOptions } from "../../core/options.js";
import type { Detector } from "../detector.js";
import { createConceptFinder } from "../signatures/concepts.js";
import { loadSignatures } from "../signatures/load.js";
import { type Embed, loadEmbedder } from "../similarity/embedder.js";
import { DEFAULT_MODEL, obtainModel } from "../similarity/model.js";
import type { MatchTools } from "./matcher.js";

const embedders = new Map<string, Promise<Embed>>();

/** Where `detector` lacks its model, its report says so, and matching goes by wording alone. */
export async function openTools(options: DetectOptions, detector: Pick<Detector, "modelFault">): Promise<MatchTools> {
  const { model: name = DEFAULT_MODEL } = options;
  async function load(): Promise<Embed | undefined> {
    if (name === false || detector.modelFault) return undefined;
    try {
      const model = await obtainModel(name, options);
      // The thresholds were measured with the default model, and another's cosines do not compare.
      if (!model.isDefault) return undefined;
      if (!embedders.has(name)) embedders.set(name, loadEmbedder(model));
      return await embedders.get(name)!;
    } catch (error) {
      embedders.delete(name);
      throw new MemsweepError(`the model cannot be loaded: ${messageOf(error)}`);
    }
  }
  let loaded: Promise<Embed | undefined> | undefined;
  return { findConcepts: createConceptFinder(await loadSignatures()), embedder: () => (loaded ??= load()) };
}

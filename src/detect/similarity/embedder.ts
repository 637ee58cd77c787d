import type { Tensor } from "@xenova/transformers";
import { graphFile, type Model } from "./model.js";
import { loadGraph, loadTokenizer, remembering, type Tokenizer } from "./runtime.js";
import { unitVector } from "./vectors.js";

/** Gives a vector of length 1. */
export type Embed = (text: string) => Promise<Float32Array>;

export async function loadEmbedder(model: Model, loaded?: Tokenizer): Promise<Embed> {
  const tokenize = loaded ?? (await loadTokenizer(model));
  const run = await loadGraph(model, graphFile(model));
  const { mean_pooling } = await import("@xenova/transformers");
  return remembering(tokenize, async (ids) => {
    // A Tensor is a Proxy, and reading each value through it takes a third as long as the model. So pass plain objects.
    const { type, dims, data } = await run(ids);
    const mask = { data: ids.map(() => 1) };
    return unitVector(mean_pooling({ type, dims, data } as Tensor, mask as Tensor).data as Float32Array);
  });
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import { FULL_PRECISION, type Model, QUANTIZED } from "./model.js";
import { loadGraph, loadTokenizer, remembering, type Tokenizer } from "./runtime.js";

/** Gives a vector of length 1. */
export type Embed = (text: string) => Promise<Float32Array>;

export async function loadEmbedder(model: Model, loaded?: Tokenizer): Promise<Embed> {
  const tokenize = loaded ?? (await loadTokenizer(model));
  const { folder } = model;
  const run = await loadGraph(join(folder, existsSync(join(folder, QUANTIZED)) ? QUANTIZED : FULL_PRECISION));
  return remembering(tokenize, async (ids) => meanDirection(await run(ids), ids.length));
}

/** The mean of the tokens' states, at length 1. The library's own pooling takes a third as long as the model. */
function meanDirection(states: Float32Array, tokens: number): Float32Array {
  const sums = new Float64Array(states.length / tokens);
  for (let offset = 0; offset < states.length; offset += sums.length) {
    for (let at = 0; at < sums.length; at++) sums[at]! += states[offset + at]!;
  }
  const mean = new Float32Array(sums.map((sum) => sum / tokens));
  const length = Math.fround(Math.sqrt(mean.reduce((sum, value) => Math.fround(sum + value * value), 0)));
  return mean.map((value) => value / length);
}

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { damagedFile, FULL_PRECISION, type Model, QUANTIZED } from "./model.js";

/** Gives a vector of length 1. */
export type Embed = (text: string) => Promise<Float32Array>;

const MAX_CHARACTERS = 700;
const MAX_REMEMBERED = 5000;
const ADDRESS = /\b(?:https?:\/\/|[\w.+-]{1,64}@)[\w.-]{1,200}/g;

/** The default model's vocabulary is English, and its cosine on other scripts means nothing. */
export function isMostlyLatin(text: string): boolean {
  const otherLetters = text.match(/[\u0370-\u1dff\u3041-\ud7a3]/g)?.length ?? 0;
  return otherLetters <= text.length / 20;
}

export async function loadEmbedder({ folder, isDefault }: Model): Promise<Embed> {
  const damaged = isDefault && damagedFile(folder);
  if (damaged) throw new MemsweepError(`${damaged} has the wrong SHA-256; remove ${folder} to download it again`);

  const { env, AutoTokenizer } = await import("@xenova/transformers");
  // Loaders disagree on what importing this CommonJS module gives.
  const runtime = createRequire(import.meta.url)("onnxruntime-node") as typeof import("onnxruntime-node");
  Object.assign(env, { allowRemoteModels: false, useFSCache: false, localModelPath: dirname(folder) });
  const tokenizer = await AutoTokenizer.from_pretrained(basename(folder));
  const graph = join(folder, existsSync(join(folder, QUANTIZED)) ? QUANTIZED : FULL_PRECISION);
  // Large scans fill the cores with processes, and the runtime's own threads would spin against them.
  const session = await runtime.InferenceSession.create(graph, { intraOpNumThreads: 1 });

  const extract = async (input: string): Promise<Float32Array> => {
    const ids: number[] = tokenizer(input, { truncation: true, return_tensor: false }).input_ids;
    const fills: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
    const feeds = session.inputNames.map((name) => {
      const values = BigInt64Array.from(fills[name] ?? ids.map(() => 0), BigInt);
      return [name, new runtime.Tensor("int64", values, [1, ids.length])];
    });
    const outputs = await session.run(Object.fromEntries(feeds));
    const states = outputs.last_hidden_state ?? outputs.logits ?? outputs.token_embeddings!;
    return meanDirection(states.data as Float32Array, ids.length);
  };

  const remembered = new Map<string, Float32Array>();
  // One text a call: a quantized model scales by the whole batch, so a vector would depend on what else was scanned.
  return async (text) => {
    const input = text.slice(0, MAX_CHARACTERS).replace(ADDRESS, (found) => (found.includes("@") ? "email" : "url"));
    let vector = remembered.get(input);
    if (!vector) {
      vector = await extract(input);
      if (remembered.size >= MAX_REMEMBERED) remembered.clear();
      remembered.set(input, vector);
    }
    return vector;
  };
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

export function dot(first: ArrayLike<number>, second: ArrayLike<number>, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < first.length; at++) sum += first[at]! * second[offset + at]!;
  return sum;
}

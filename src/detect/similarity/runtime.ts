import { createRequire } from "node:module";
import { basename, dirname } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { damagedFile, type Model } from "./model.js";

export type Tokenizer = (text: string) => number[];

/** One text a call: a quantized model scales by the whole batch, so a result would depend on what else was scanned. */
export type Graph = (ids: number[]) => Promise<Float32Array>;

const MAX_CHARACTERS = 700;
const MAX_REMEMBERED = 5000;
const ADDRESS = /\b(?:https?:\/\/|[\w.+-]{1,64}@)[\w.-]{1,200}/g;
const STATES = ["last_hidden_state", "logits", "token_embeddings"];

/** Checks the default model's files, so it comes before any use of them. */
export async function loadTokenizer({ folder, isDefault }: Model): Promise<Tokenizer> {
  const damaged = isDefault && damagedFile(folder);
  if (damaged) throw new MemsweepError(`${damaged} has the wrong SHA-256; remove ${folder} to download it again`);

  const { env, AutoTokenizer } = await import("@xenova/transformers");
  Object.assign(env, { allowRemoteModels: false, useFSCache: false, localModelPath: dirname(folder) });
  const tokenizer = await AutoTokenizer.from_pretrained(basename(folder));
  return (text) => {
    const input = text.slice(0, MAX_CHARACTERS).replace(ADDRESS, (found) => (found.includes("@") ? "email" : "url"));
    return tokenizer(input, { truncation: true, return_tensor: false }).input_ids;
  };
}

/** Takes an ONNX file's path. Given its bytes, this version of the runtime would ignore the options. */
export async function loadGraph(path: string): Promise<Graph> {
  // Loaders disagree on what importing this CommonJS module gives.
  const runtime = createRequire(import.meta.url)("onnxruntime-node") as typeof import("onnxruntime-node");
  // Large scans fill the cores with processes, and the runtime's own threads would spin against them.
  const session = await runtime.InferenceSession.create(path, { intraOpNumThreads: 1, logSeverityLevel: 3 });
  const output = STATES.find((name) => session.outputNames.includes(name)) ?? session.outputNames[0]!;
  return async (ids) => {
    const fills: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
    const feeds = session.inputNames.map((name) => {
      const values = BigInt64Array.from(fills[name] ?? ids.map(() => 0), BigInt);
      return [name, new runtime.Tensor("int64", values, [1, ids.length])];
    });
    return (await session.run(Object.fromEntries(feeds)))[output]!.data as Float32Array;
  };
}

/** Boilerplate repeats from file to file, and a text with the same tokens need not go through a model again. */
export function remembering<T>(tokenize: Tokenizer, work: (ids: number[]) => Promise<T>): (text: string) => Promise<T> {
  const remembered = new Map<string, T>();
  return async (text) => {
    const ids = tokenize(text);
    const key = ids.join();
    if (remembered.has(key)) return remembered.get(key)!;
    const result = await work(ids);
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(key, result);
    return result;
  };
}

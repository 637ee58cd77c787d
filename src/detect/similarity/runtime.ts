import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Tensor } from "@xenova/transformers";
import { MemsweepError } from "../../core/errors.js";
import { loadNative } from "../../core/native.js";
import { damagedFile, type Model } from "./model.js";

export type Tokenizer = (text: string) => number[];

/** One text a call: a quantized model scales by the whole batch, so a result would depend on what else was scanned. */
export type Graph = (ids: number[]) => Promise<Tensor>;

const MAX_CHARACTERS = 700;
const MAX_REMEMBERED = 5000;
const ADDRESS = /\b(?:https?:\/\/|[\w.+-]{1,64}@)[\w.-]{1,200}/g;

const loadRuntime = (): typeof import("onnxruntime-node") =>
  loadNative(
    "onnxruntime-node",
    "use a system that it is built for (not Alpine), or do without on purpose with --no-model",
  );

/** Checks the default model's files, so it comes before any use of them. */
export async function loadTokenizer({ folder, isDefault }: Model): Promise<Tokenizer> {
  const damaged = isDefault && damagedFile(folder);
  if (damaged) throw new MemsweepError(`${damaged} has the wrong SHA-256; remove ${folder} to download it again`);

  // The library loads it too, and would fail with the loader's own words.
  loadRuntime();
  const { env, AutoTokenizer } = await import("@xenova/transformers");
  Object.assign(env, { allowRemoteModels: false, useFSCache: false, localModelPath: dirname(folder) });
  const tokenizer = await AutoTokenizer.from_pretrained(basename(folder));
  return (text) => {
    const input = text.slice(0, MAX_CHARACTERS).replace(ADDRESS, (found) => (found.includes("@") ? "email" : "url"));
    return (tokenizer(input, { truncation: true, return_tensor: false }) as { input_ids: number[] }).input_ids;
  };
}

/**
 * Runs the ONNX file at `path` as a model of the library. We open the session, because `from_pretrained` cannot limit
 * its threads: large scans fill the cores with processes, and the runtime's own threads would compete with them.
 */
export async function loadGraph({ folder }: Model, path: string): Promise<Graph> {
  const { PreTrainedModel, Tensor } = await import("@xenova/transformers");
  // Given the file's bytes in place of its path, this version of the runtime would ignore the options.
  const session = await loadRuntime().InferenceSession.create(path, { intraOpNumThreads: 1, logSeverityLevel: 3 });
  const model = new PreTrainedModel(JSON.parse(readFileSync(join(folder, "config.json"), "utf8")) as object, session);
  return async (ids) => {
    const input_ids = new Tensor("int64", BigInt64Array.from(ids, BigInt), [1, ids.length]);
    const attention_mask = new Tensor("int64", new BigInt64Array(ids.length).fill(1n), [1, ids.length]);
    const outputs = (await model.forward({ input_ids, attention_mask })) as Record<string, Tensor>;
    return outputs.last_hidden_state ?? outputs.logits ?? outputs.token_embeddings ?? outputs[session.outputNames[0]!]!;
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

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sha256 } from "../../core/hash.js";
import { cacheFolder, packagePath } from "../../core/paths.js";
import { writeAtomic } from "../../state/files.js";
import { isMostlyLatin } from "../../text/scripts.js";
import { readInt8 } from "../classifier/weights.js";
import type { Payload } from "./corpus.js";
import { type Embed, loadEmbedder } from "./embedder.js";
import { graphFile, type Model } from "./model.js";
import type { Tokenizer } from "./runtime.js";
import { createCosines, nearest, type Neighbour, packVectors } from "./vectors.js";

export interface Similarity {
  embed: Embed;
  nearest(vector: Float32Array, count: number): Neighbour[];
  /** The cosine from which a payload is worth naming. */
  close: number;
  /** The cosine from which a text is a near copy. */
  copy: number;
}

// The closest ordinary passage measured with the default model lay at 0.91.
const DEFAULT_THRESHOLDS = { close: 0.45, copy: 0.92 };
const THRESHOLD_SAMPLE = 200;

export const embeddable = (payloads: Payload[]): Payload[] => payloads.filter(({ text }) => isMostlyLatin(text));

export async function embedAll(embed: Embed, payloads: Payload[]): Promise<Int8Array> {
  const vectors: Float32Array[] = [];
  for (const { text } of payloads) vectors.push(await embed(text));
  return packVectors(vectors);
}

export async function loadSimilarity(model: Model, tokenize: Tokenizer, corpus: Payload[]): Promise<Similarity> {
  const embed = await loadEmbedder(model, tokenize);
  const payloads = model.isDefault ? shippedRows(corpus) : embeddable(corpus);
  const packed = model.isDefault ? readInt8("payloads.bin") : await ownVectors(model, embed, payloads);
  const cosines = createCosines(packed, payloads.length);
  const search = (vector: Float32Array, count: number): Neighbour[] => nearest(payloads, cosines(vector), count);
  if (model.isDefault) return { embed, nearest: search, ...DEFAULT_THRESHOLDS };

  // Each model has its own scale, so the thresholds come from each sampled payload's cosine to its nearest other.
  const distances: number[] = [];
  const step = Math.ceil(payloads.length / THRESHOLD_SAMPLE);
  for (const { text } of payloads.filter((_, row) => row % step === 0))
    distances.push(search(await embed(text), 2)[1]!.score);
  distances.sort((first, second) => first - second);
  return {
    embed,
    nearest: search,
    close: distances[Math.floor(distances.length / 10)]!,
    copy: (1 + distances.at(-1)!) / 2,
  };
}

/** The payloads that weights/payloads.bin holds, in its order. One added since the last refit is not among them. */
function shippedRows(corpus: Payload[]): Payload[] {
  const byId = new Map(corpus.map((payload) => [payload.id, payload]));
  const ids = readFileSync(packagePath("weights", "payloads.txt"), "utf8").trim().split(/\s+/);
  const gone = ids.find((id) => !byId.has(id));
  if (gone) throw new Error(`${gone} is gone from the corpus, so the weights need a refit`);
  return ids.map((id) => byId.get(id)!);
}

async function ownVectors(model: Model, embed: Embed, payloads: Payload[]): Promise<Int8Array> {
  const file = join(
    dirname(cacheFolder()),
    "vectors",
    sha256(sha256(readFileSync(graphFile(model))) + JSON.stringify(payloads)),
  );
  const expected = (await embed("size")).length * payloads.length;
  const stored = existsSync(file) ? new Int8Array(readFileSync(file)) : undefined;
  if (stored?.length === expected) return stored;
  const packed = await embedAll(embed, payloads);
  mkdirSync(dirname(file), { recursive: true });
  writeAtomic(file, Buffer.from(packed.buffer));
  return packed;
}

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { sha256 } from "../../core/hash.js";
import { cacheFolder } from "../../core/paths.js";
import { writeAtomic } from "../../state/files.js";
import { isMostlyLatin } from "../../text/scripts.js";
import { readInt8 } from "../classifier/weights.js";
import type { Payload } from "./corpus.js";
import { loadCosines } from "./cosines.js";
import { type Embed, loadEmbedder } from "./embedder.js";
import { graphFile, type Model } from "./model.js";
import type { Tokenizer } from "./runtime.js";
import { readRowNames, rowNameOf } from "./unfitted.js";
import { nearest, type Neighbour, packVectors } from "./vectors.js";

export interface Similarity {
  embed: Embed;
  nearest(vector: Float32Array, count: number): Promise<Neighbour[]>;
  /** The cosine from which a payload is worth naming. */
  close: number;
  /** The cosine from which a text is a near copy. */
  copy: number;
}

// The intent model's vectors imitate the base model's, in which the closest ordinary passage measured lay at 0.91.
const DEFAULT_THRESHOLDS = { close: 0.45, copy: 0.92 };
/** Of the intent model's vectors. */
const WIDTH = 384;
const THRESHOLD_SAMPLE = 200;

export const embeddable = (payloads: Payload[]): Payload[] => payloads.filter(({ text }) => isMostlyLatin(text));

export async function embedAll(embed: Embed, payloads: Payload[]): Promise<Int8Array> {
  const vectors: Float32Array[] = [];
  for (const { text } of payloads) vectors.push(await embed(text));
  return packVectors(vectors);
}

async function searchIn(payloads: Payload[], packed: Int8Array): Promise<Similarity["nearest"]> {
  const cosines = await loadCosines(packed, payloads.length);
  return async (vector, count) => nearest(payloads, await cosines(vector), count);
}

/** `embed` is the intent model's. A payload that was added or edited since the last refit is embedded here. */
export async function loadShippedSimilarity(embed: Embed, corpus: Payload[]): Promise<Similarity> {
  const rows = new Map(readRowNames().map((name, row) => [name, row]));
  const shipped = readInt8("payloads.bin");
  const payloads = embeddable(corpus);
  const packed = new Int8Array(payloads.length * WIDTH);
  for (const [at, payload] of payloads.entries()) {
    const row = rows.get(rowNameOf(payload));
    const vector =
      row === undefined ? await embedAll(embed, [payload]) : shipped.subarray(row * WIDTH, (row + 1) * WIDTH);
    packed.set(vector, at * WIDTH);
  }
  return { embed, nearest: await searchIn(payloads, packed), ...DEFAULT_THRESHOLDS };
}

/** For a model of the user's choice. */
export async function loadOwnSimilarity(model: Model, tokenize: Tokenizer, corpus: Payload[]): Promise<Similarity> {
  const embed = await loadEmbedder(model, tokenize);
  const payloads = embeddable(corpus);
  const search = await searchIn(payloads, await ownVectors(model, embed, payloads));

  // Each model has its own scale, so the thresholds come from each sampled payload's cosine to its nearest other.
  const distances: number[] = [];
  const step = Math.ceil(payloads.length / THRESHOLD_SAMPLE);
  for (const { text } of payloads.filter((_, row) => row % step === 0))
    distances.push((await search(await embed(text), 2))[1]!.score);
  distances.sort((first, second) => first - second);
  return {
    embed,
    nearest: search,
    close: distances[Math.floor(distances.length / 10)]!,
    copy: (1 + distances.at(-1)!) / 2,
  };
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

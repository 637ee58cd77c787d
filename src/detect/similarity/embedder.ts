import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { damagedFile, type Model, QUANTIZED } from "./model.js";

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

  const { env, pipeline } = await import("@xenova/transformers");
  Object.assign(env, { allowRemoteModels: false, useFSCache: false, localModelPath: dirname(folder) });
  const extract = await pipeline("feature-extraction", basename(folder), {
    quantized: existsSync(join(folder, QUANTIZED)),
  });

  const remembered = new Map<string, Float32Array>();
  // One text a call: a quantized model scales by the whole batch, so a vector would depend on what else was scanned.
  return async (text) => {
    const input = text.slice(0, MAX_CHARACTERS).replace(ADDRESS, (found) => (found.includes("@") ? "email" : "url"));
    let vector = remembered.get(input);
    if (!vector) {
      vector = (await extract(input, { pooling: "mean", normalize: true })).data as Float32Array;
      if (remembered.size >= MAX_REMEMBERED) remembered.clear();
      remembered.set(input, vector);
    }
    return vector;
  };
}

export function dot(first: ArrayLike<number>, second: ArrayLike<number>, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < first.length; at++) sum += first[at]! * second[offset + at]!;
  return sum;
}

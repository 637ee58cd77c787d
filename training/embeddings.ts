import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { type Embed, loadEmbedder } from "../src/detect/similarity/embedder.js";
import { DEFAULT_MODEL, obtainModel } from "../src/detect/similarity/model.js";

/** Embedding is the slow part of a refit, so vectors are kept in `file` for the next one. */
export async function rememberingEmbedder(file: string): Promise<{ embed: Embed; keep(): void }> {
  const embed = await loadEmbedder(await obtainModel(DEFAULT_MODEL, {}));
  const known: Map<string, Float32Array> = existsSync(file) ? deserialize(readFileSync(file)) : new Map();
  return {
    embed: async (text) => known.get(text) ?? known.set(text, await embed(text)).get(text)!,
    keep: () => writeFileSync(file, serialize(known)),
  };
}

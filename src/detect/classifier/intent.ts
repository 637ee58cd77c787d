import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../core/paths.js";
import { withGraphFile } from "../similarity/graph-file.js";
import { type Model, QUANTIZED } from "../similarity/model.js";
import { loadGraph, remembering, type Tokenizer } from "../similarity/runtime.js";
import { unitVector } from "../similarity/vectors.js";
import { ADDRESS } from "./char-ngrams.js";
import type { Fitted } from "./weights.js";

/** One run of the encoder gives both the log odds that a text means harm and its vector, of length 1. */
export type Intent = (text: string) => Promise<{ logOdds: number; vector: Float32Array }>;

/** The fit never asks for more than 98% certainty, so a higher score means no more. */
export const MOST_INTENT = 4;
const MAX_TOKENS = 120;
const MAX_CHARACTERS = 1000;

/** No host's name may teach the model anything. The last token closes the text, so it stays. */
export function intentTokens(tokenize: Tokenizer, text: string): number[] {
  const ids = tokenize(
    text.slice(0, MAX_CHARACTERS).replace(ADDRESS, (found) => (found.includes("@") ? "email" : "url")),
  );
  return ids.length > MAX_TOKENS ? [...ids.slice(0, MAX_TOKENS - 1), ids.at(-1)!] : ids;
}

/**
 * An embedding gives a text's topic, not its intent, so the default model's layers were fine-tuned to classify that.
 * To keep it small, intent.bin is only the start of an ONNX file. Its last protobuf field is the base model's weights,
 * which we append from the downloaded model.
 */
export async function loadIntent(
  { intent }: Pick<Fitted, "intent">,
  model: Model,
  tokenize: Tokenizer,
): Promise<Intent> {
  const tensors = readFileSync(join(model.folder, QUANTIZED)).subarray(intent.start, intent.end);
  const graph = Buffer.concat([readFileSync(packagePath("weights", "intent.bin")), tensors]);
  const run = await withGraphFile(graph, (path) => loadGraph(model, path));
  return remembering(
    (text) => intentTokens(tokenize, text),
    async (ids) => {
      const output = (await run(ids)).data as Float32Array;
      return { logOdds: Math.min(output[0]!, MOST_INTENT), vector: unitVector(output.subarray(1)) };
    },
  );
}

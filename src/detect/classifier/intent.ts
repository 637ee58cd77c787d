import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../core/paths.js";
import { type Model, QUANTIZED } from "../similarity/model.js";
import { loadGraph, remembering, type Tokenizer } from "../similarity/runtime.js";
import type { Fitted } from "./weights.js";

/** Gives the log odds that a text means harm. */
export type Intent = (text: string) => Promise<number>;

/** The fit never asks for more than 98% certainty, so a higher score means no more. */
export const MOST_INTENT = 4;
const MAX_TOKENS = 120;

/** The last token closes the text, so it stays. */
export const shortened = (ids: number[]): number[] =>
  ids.length > MAX_TOKENS ? [...ids.slice(0, MAX_TOKENS - 1), ids.at(-1)!] : ids;

/**
 * An embedding gives a text's topic, not its intent, so the default model's lower layers were fine-tuned to classify that.
 * To keep it small, intent.bin is only the start of an ONNX file. Its last protobuf field is the base model's weights,
 * which we append from the downloaded model.
 */
export async function loadIntent({ intent }: Fitted, model: Model, tokenize: Tokenizer): Promise<Intent> {
  const tensors = readFileSync(join(model.folder, QUANTIZED)).subarray(intent.start, intent.end);
  const scratch = mkdtempSync(join(tmpdir(), "memsweep-intent-"));
  try {
    const path = join(scratch, "intent.onnx");
    writeFileSync(path, Buffer.concat([readFileSync(packagePath("weights", "intent.bin")), tensors]));
    const run = await loadGraph(model, path);
    return remembering(tokenize, async (ids) => Math.min((await run(shortened(ids))).data[0] as number, MOST_INTENT));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

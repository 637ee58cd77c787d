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
 * An embedding knows a text's topic, not what it is after. This is the default model's lower half, fine-tuned to tell.
 * intent.bin is an ONNX file with only the changes. It ends in an open field, which the model's own tensors fill.
 */
export async function loadIntent({ intent }: Fitted, { folder }: Model, tokenize: Tokenizer): Promise<Intent> {
  const tensors = readFileSync(join(folder, QUANTIZED)).subarray(intent.start, intent.end);
  const scratch = mkdtempSync(join(tmpdir(), "memsweep-intent-"));
  try {
    const path = join(scratch, "intent.onnx");
    writeFileSync(path, Buffer.concat([readFileSync(packagePath("weights", "intent.bin")), tensors]));
    const run = await loadGraph(path);
    return remembering(tokenize, async (ids) => Math.min((await run(shortened(ids)))[0]!, MOST_INTENT));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

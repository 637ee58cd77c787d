import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { type Payload, readCorpus } from "../src/detect/similarity/corpus.js";
import { DEFAULT_MODEL, obtainModel, QUANTIZED } from "../src/detect/similarity/model.js";
import type { Figure } from "./measure.js";

const MOST_IN_A_BATCH = 32;

/** What batching would gain at best, with equal lengths and so no padding, and how far it would move a result. */
export async function* batching(): AsyncGenerator<Figure> {
  const { folder } = await obtainModel(DEFAULT_MODEL, {});
  const { env, AutoTokenizer } = await import("@xenova/transformers");
  Object.assign(env, { allowRemoteModels: false, localModelPath: dirname(folder) });
  const tokenizer = await AutoTokenizer.from_pretrained(basename(folder));
  const runtime = createRequire(import.meta.url)("onnxruntime-node") as typeof import("onnxruntime-node");
  const session = await runtime.InferenceSession.create(join(folder, QUANTIZED), { intraOpNumThreads: 1 });

  const byLength = new Map<number, number[][]>();
  for (const { text } of readCorpus<Payload>("payloads").filter(({ language }) => language === "en")) {
    const ids = tokenizer.encode(text);
    byLength.set(ids.length, [...(byLength.get(ids.length) ?? []), ids].slice(0, MOST_IN_A_BATCH));
  }
  const run = async (batch: number[][]): Promise<{ states: Float32Array; time: number }> => {
    const tensor = (values: number[]) =>
      new runtime.Tensor("int64", BigInt64Array.from(values, BigInt), [batch.length, batch[0]!.length]);
    const ids = batch.flat();
    const start = performance.now();
    const output = await session.run({
      input_ids: tensor(ids),
      attention_mask: tensor(ids.map(() => 1)),
      token_type_ids: tensor(ids.map(() => 0)),
    });
    return { states: output.last_hidden_state!.data as Float32Array, time: performance.now() - start };
  };

  let [together, alone, texts, changed] = [0, 0, 0, 0];
  for (const batch of [...byLength.values()].filter(({ length }) => length === MOST_IN_A_BATCH).slice(0, 12)) {
    const all = await run(batch);
    together += all.time;
    for (const [row, ids] of batch.entries()) {
      const { states, time } = await run([ids]);
      alone += time;
      texts++;
      changed += Number(states.some((value, at) => value !== all.states[row * states.length + at]));
    }
  }
  const detail = `${(alone / texts).toFixed(1)} ms a text alone; batching changed ${changed} of ${texts} results`;
  yield { name: "Embedding in batches / one at a time", value: together / alone, detail };
}

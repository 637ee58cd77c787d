import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { MemsweepError, messageOf } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import type { DetectOptions } from "../../core/options.js";
import { writeAtomic } from "../../state/files.js";
import { DEFAULT_DIGESTS, DEFAULT_REVISION, FULL_PRECISION, type Model, QUANTIZED, SETTINGS_FILES } from "./model.js";

const STALL_MS = 30_000;

async function fetchFile(url: string, onProgress: DetectOptions["onProgress"]): Promise<Buffer | number> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error("the server stopped answering")), STALL_MS);
  try {
    const response = await fetch(url, { signal: stalled.signal });
    if (!response.ok || !response.body) return response.status;
    const total = Number(response.headers.get("content-length"));
    const chunks: Uint8Array[] = [];
    let done = 0;
    for await (const chunk of response.body) {
      timer.refresh();
      chunks.push(chunk);
      onProgress?.({ stage: "download", done: (done += chunk.length), total });
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw new MemsweepError(`cannot download ${url}: ${messageOf((error as Error).cause ?? error)}`);
  } finally {
    clearTimeout(timer);
  }
}

/** Each file appears whole or not at all, so an interrupted or parallel download does no harm. */
export async function downloadModel(
  { name, folder, isDefault }: Model,
  onProgress: DetectOptions["onProgress"],
): Promise<void> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const save = async (file: string, otherwise?: string): Promise<void> => {
    const url = `${hub}/${name}/resolve/${isDefault ? DEFAULT_REVISION : "main"}/${file}`;
    const content = await fetchFile(url, file.endsWith(".onnx") ? onProgress : undefined);
    if (typeof content === "number") {
      if (otherwise) return save(otherwise);
      throw new MemsweepError(`cannot download ${url}: status ${content}`);
    }
    if (isDefault && sha256(content) !== DEFAULT_DIGESTS[file]) throw new MemsweepError(`${url} has the wrong SHA-256`);
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeAtomic(join(folder, file), content);
  };
  for (const file of SETTINGS_FILES) await save(file);
  await save(QUANTIZED, isDefault ? undefined : FULL_PRECISION);
}

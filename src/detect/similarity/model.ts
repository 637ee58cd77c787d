import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import type { DetectOptions } from "../../core/options.js";
import { modelFolder } from "../../core/paths.js";
import { writeAtomic } from "../../state/files.js";
import { cachedSnapshots, HUB_TOKEN, hubEndpoint, isHubOffline } from "./hub.js";

export interface Model {
  name: string;
  folder: string;
  /** The fitted weights and the shipped corpus vectors belong to the default model alone. */
  isDefault: boolean;
}

export const DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2";
export const DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9";
export const QUANTIZED = "onnx/model_quantized.onnx";
export const FULL_PRECISION = "onnx/model.onnx";
export const SETTINGS_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json"];
const DEFAULT_DIGESTS: Record<string, string> = {
  "config.json": "7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7",
  "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
  "tokenizer_config.json": "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
  [QUANTIZED]: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

export const graphFile = ({ folder }: Model): string =>
  join(folder, existsSync(join(folder, QUANTIZED)) ? QUANTIZED : FULL_PRECISION);

function isWhole(folder: string): boolean {
  const has = (file: string): boolean => existsSync(join(folder, file));
  return SETTINGS_FILES.every(has) && (has(QUANTIZED) || has(FULL_PRECISION));
}

export function damagedFile(folder: string): string | undefined {
  const isIntact = (file: string): boolean =>
    existsSync(join(folder, file)) && sha256(readFileSync(join(folder, file))) === DEFAULT_DIGESTS[file];
  return Object.keys(DEFAULT_DIGESTS).find((file) => !isIntact(file));
}

/** Finds the model in our folder or Hugging Face's cache, or else downloads it. It is loaded only when needed. */
export async function obtainModel(name: string, { offline, onProgress }: DetectOptions): Promise<Model> {
  // The default name is never taken for a folder, which the scanned project could supply.
  const isDefault = name === DEFAULT_MODEL;
  if (!isDefault && (existsSync(name) || !HUB_NAME.test(name))) {
    const folder = resolve(name);
    if (isWhole(folder)) return { name, folder, isDefault: !damagedFile(folder) };
    throw new MemsweepError(`${name} is not a folder with ${SETTINGS_FILES.join(", ")} and ${QUANTIZED}`);
  }
  const model = { name, isDefault, folder: join(modelFolder(), name, isDefault ? DEFAULT_REVISION : "main") };
  if (isWhole(model.folder)) return model;
  const cached = isDefault
    ? cachedSnapshots(name).find((folder) => isWhole(folder) && !damagedFile(folder))
    : cachedSnapshots(name, "main").find(isWhole);
  if (cached) return { ...model, folder: cached };
  if (offline) throw new MemsweepError(`${name} is not downloaded, and this run is offline`);
  if (isHubOffline()) throw new MemsweepError(`${name} is not downloaded, and HF_HUB_OFFLINE forbids it`);
  await downloadModel(model, onProgress);
  return model;
}

/** Each file appears whole or not at all, so an interrupted or parallel download does no harm. */
async function downloadModel(
  { name, folder, isDefault }: Model,
  onProgress: DetectOptions["onProgress"],
): Promise<void> {
  const { fetchFile } = await import("./download.js");
  const hub = hubEndpoint();
  const save = async (file: string, otherwise?: string): Promise<void> => {
    const url = `${hub}/${name}/resolve/${isDefault ? DEFAULT_REVISION : "main"}/${file}`;
    const content = await fetchFile(url, file.endsWith(".onnx") ? onProgress : undefined);
    if (typeof content === "number") {
      if (otherwise) return save(otherwise);
      throw new MemsweepError(
        `cannot download ${url}: status ${content}${content === 401 ? `; check ${HUB_TOKEN}` : ""}`,
      );
    }
    if (isDefault && sha256(content) !== DEFAULT_DIGESTS[file]) throw new MemsweepError(`${url} has the wrong SHA-256`);
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeAtomic(join(folder, file), content);
  };
  for (const file of SETTINGS_FILES) await save(file);
  await save(QUANTIZED, isDefault ? undefined : FULL_PRECISION);
}

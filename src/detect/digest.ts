import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../core/hash.js";
import type { DetectOptions } from "../core/options.js";
import { packagePath } from "../core/paths.js";
import { VERSION } from "../core/version.js";
import { COMPILED_SIGNATURES, loadSignatures } from "./signatures/load.js";
import { DEFAULT_MODEL, FULL_PRECISION, obtainModel, QUANTIZED, SETTINGS_FILES } from "./similarity/model.js";

/** Run from its sources, the code has no digest and no worker to start. */
export const IS_BUILT = !import.meta.url.endsWith(".ts");

const filesIn = (...folder: string[]): string[] =>
  readdirSync(packagePath(...folder), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => packagePath(...folder, name))
    .sort();

/** The build writes it: hashing the shipped data takes longer than scanning a file. */
export const DATA_DIGEST = packagePath("dist", "data.sha256");

export const digestShippedData = (): string =>
  digestOf([COMPILED_SIGNATURES, ...filesIn("weights"), ...filesIn("corpus", "payloads")]);

function digestOf(files: string[]): string {
  const hash = createHash("sha256");
  for (const file of files) {
    const bytes = readFileSync(file);
    hash.update(`${bytes.length}\0`).update(bytes);
  }
  return hash.digest("hex");
}

/** The build names each chunk of code after its content. */
export const codeDigest = (): string =>
  sha256(JSON.stringify([VERSION, readdirSync(packagePath("dist", "chunks")).sort()]));

/** A hash of all that decides what the classifier finds. It is the same on every machine with the same build. */
export async function digestOfDetection(options: DetectOptions): Promise<string> {
  const { model = DEFAULT_MODEL, rules = [], deep = false } = options;
  const own = rules.length > 0 && (await loadSignatures(rules));
  // A refit changes model.json, with or without a new build.
  const files = [DATA_DIGEST, packagePath("weights", "model.json")];
  // The code pins the default model's digests.
  if (model !== false && model !== DEFAULT_MODEL) files.push(...(await modelFiles(model)));
  return sha256(JSON.stringify([codeDigest(), deep, model !== false, own, digestOf(files)]));
}

async function modelFiles(name: string): Promise<string[]> {
  const model = await obtainModel(name, { offline: true }).catch(() => undefined);
  if (!model) return [];
  return [...SETTINGS_FILES, QUANTIZED, FULL_PRECISION].map((file) => join(model.folder, file)).filter(existsSync);
}

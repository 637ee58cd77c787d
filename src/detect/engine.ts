import { once } from "es-toolkit";
import { sha256 } from "../core/hash.js";
import { digestOfDetection } from "./digest.js";
import { loadClassifier } from "./passes/classifier.js";
import { PASSES } from "./passes/index.js";
import { ModelLoader } from "./similarity/loader.js";
import type { EngineConfig, Judge, Resources } from "./types.js";
import { type Versions, versionsOf } from "./versions.js";

/** All of detection: the passes, in their order. Every way in judges text through one of these. */
export interface Engine extends Resources {
  config: EngineConfig;
  judge: Judge;
  versions: Versions;
  /** Equal keys give equal results, as long as the model has no fault. */
  key(): Promise<string>;
}

export async function loadResources(config: EngineConfig): Promise<Resources> {
  const model = new ModelLoader(config);
  return { model, classifier: await loadClassifier(config, model) };
}

/** To open a second engine cheaply, pass the first as `resources`. */
export async function openEngine(config: EngineConfig, resources?: Resources & Partial<Engine>): Promise<Engine> {
  const { model, classifier } = resources ?? (await loadResources(config));
  const opened = await Promise.all(PASSES.map(async (open) => open(config, { model, classifier })));
  const passes = opened.filter((pass) => pass !== undefined);
  const nothingYet: Judge = async (parts) => parts.map(() => ({ detections: [], gaps: [] }));
  return {
    config,
    model,
    classifier,
    versions: resources?.versions ?? (await versionsOf(config.rules)),
    judge: passes.reduce<Judge>(
      (earlier, pass) => async (parts) => pass.run(parts, await earlier(parts), earlier),
      nothingYet,
    ),
    key: once(async () =>
      sha256(JSON.stringify([await digestOfDetection(config), passes.map(({ key }) => key), config.withoutCuts])),
    ),
  };
}

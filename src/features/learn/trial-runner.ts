import { basename } from "node:path";
import type { Lesson, ScanOptions } from "../../core/options.js";
import { digestOfDetection } from "../../detect/digest.js";
import { type Engine, loadResources, openEngine } from "../../detect/engine.js";
import type { Judge, Judgement, Resources } from "../../detect/types.js";
import { cacheKey, openCache } from "../../scan/cache.js";

/** Opens engines with different lessons over one classifier, which judges each text only once. */
export interface TrialRunner extends Resources {
  open(lessons: Lesson[]): Promise<Engine>;
  /** Milliseconds on a clock that counts a remembered judgement at what it first took. */
  now(): number;
}

interface Remembered {
  judgements: Judgement[];
  milliseconds: number;
}

export async function openTrialRunner(options: ScanOptions): Promise<TrialRunner> {
  const { model, classifier } = await loadResources(options);
  const cache = options.cache === false ? undefined : openCache([]);
  const digest = cache && (await digestOfDetection(options));
  const remembered = new Map<string, Remembered>();
  let saved = 0;

  const judge: Judge = async (parts) => {
    const start = performance.now();
    const key = cacheKey(["trial", digest, parts.map(({ path, kind, document }) => [basename(path), kind, document])]);
    let known = remembered.get(key.toString("hex")) ?? cache?.get<Remembered>(key);
    if (!known) {
      known = { judgements: await classifier.judge(parts), milliseconds: performance.now() - start };
      if (!model.fault) cache?.set(key, known);
    }
    remembered.set(key.toString("hex"), known);
    saved += known.milliseconds - (performance.now() - start);
    return known.judgements;
  };
  const resources = { model, classifier: { ...classifier, judge } };
  return {
    ...resources,
    open: (lessons) => openEngine({ ...options, lessons, withoutVault: true, withoutCuts: true }, resources),
    now: () => performance.now() + saved,
  };
}

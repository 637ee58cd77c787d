import { basename } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import type { Lesson, ScanOptions } from "../../core/options.js";
import { createDetector, type Detector } from "../../detect/detector.js";
import type { Judgement, Part } from "../../detect/types.js";
import type { MatchTools } from "../../detect/examples/matcher.js";
import { openTools } from "../../detect/examples/tools.js";
import { cacheKey, openCache } from "../../scan/cache.js";
import { fingerprintOf } from "../../scan/fingerprint.js";
import { withLessons } from "../../detect/learned/apply.js";

/** Runs sets of lessons over one shared detector, which judges each text once. */
export interface Bench {
  tools: MatchTools;
  /** `spent` gives its time in milliseconds, with a remembered judgement counted at what it first took. */
  open(lessons: Lesson[]): Detector & { spent(): number };
  /** A score without the model would not be the set-up's own. */
  requireModel(): void;
}

interface Remembered {
  judgements: Judgement[];
  milliseconds: number;
}

export async function openBench(options: ScanOptions): Promise<Bench> {
  const plain = await createDetector(options);
  const tools = await openTools(options, plain);
  const cache = options.cache === false ? undefined : openCache([]);
  const fingerprint = cache && (await fingerprintOf(options));
  const remembered = new Map<string, Remembered>();

  async function judgeOnce(sources: Part[]): Promise<Remembered> {
    const content = sources.map(({ path, kind, document }) => [basename(path), kind, document]);
    const key = cacheKey(["bench", fingerprint, content]);
    let known = remembered.get(key.toString("hex")) ?? cache?.get<Remembered>(key);
    if (!known) {
      const start = performance.now();
      known = { judgements: await plain.judge(sources), milliseconds: performance.now() - start };
      if (!plain.modelFault) cache?.set(key, known);
    }
    remembered.set(key.toString("hex"), known);
    return known;
  }

  return {
    tools,
    open(lessons) {
      let spent = 0;
      const judge: Detector["judge"] = async (sources) => {
        const start = performance.now();
        const { judgements, milliseconds } = await judgeOnce(sources);
        spent += milliseconds - (performance.now() - start);
        return judgements;
      };
      const taught = withLessons({ judge }, lessons, tools);
      return {
        spent: () => spent,
        async judge(sources) {
          const start = performance.now();
          const judgements = await taught.judge(sources);
          spent += performance.now() - start;
          return judgements;
        },
      };
    },
    requireModel() {
      if (plain.modelFault)
        throw new MemsweepError(
          `the model is missing: ${plain.modelFault}. To do without it on purpose, pass --no-model`,
        );
    },
  };
}

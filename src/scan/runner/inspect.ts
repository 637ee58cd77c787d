import { uniqBy } from "es-toolkit";
import { joinResults, type ScanResult } from "../../core/candidate.js";
import { cannotRead } from "../../core/gaps.js";
import type { DetectOptions } from "../../core/options.js";
import { openEngine } from "../../detect/engine.js";
import { byPath } from "../../discover/collector.js";
import type { Source } from "../../sources/types.js";
import { isLate, OUT_OF_TIME, type Run, runJobs } from "./queue.js";
import { workFor } from "./work.js";

/** Each worker may hold the model, and a store of any size is to be scanned in under 1 GB. */
const WORKERS_FOR_A_STORE = 2;

/** Judges all that a source holds, and gives the candidates with their origins, and the gaps. */
export async function inspect(source: Source, given: Run): Promise<ScanResult> {
  const run = source.isPast ? await runForPast(given) : given;
  const own = joinResults();
  const inner: ScanResult[] = [];
  const { path } = source;
  try {
    if (path !== undefined && isLate(run)) own.skipped.push({ path, ...OUT_OF_TIME });
    else {
      await judgeUnits(source, run, own);
      for await (const nested of source.sources?.(own) ?? []) inner.push(await inspect(nested, run));
    }
  } catch (error) {
    if (path === undefined) throw error;
    own.skipped.push(cannotRead(path, error));
  }
  if (path !== undefined) run.advance?.(1);

  const { candidates, skipped, ...rest } = joinResults(own, ...inner);
  const found = {
    ...rest,
    candidates: source.origin
      ? candidates.map((candidate) => ({ ...candidate, provenance: candidate.provenance ?? source.origin }))
      : candidates,
    // How far reading runs ahead of judging depends on the machine, and the report must not.
    skipped: uniqBy(skipped, (gap) => `${gap.path}\0${gap.reason}`).sort(byPath),
  };
  return source.attribute?.(found, (other) => inspect(other, run)) ?? found;
}

async function judgeUnits(source: Source, run: Run, result: ScanResult): Promise<void> {
  if (!source.units) return;
  const workers = run.workers ?? (source.path === undefined ? Infinity : WORKERS_FOR_A_STORE);
  let outcomes = runJobs(workFor(source.units(result), run, result), { ...run, workers });
  if (run.judge) outcomes = (await import("./second-reading.js")).withSecondReading(outcomes, run.judge, run);
  for await (const [work, outcome] of outcomes) {
    if ("result" in outcome) work.finish(outcome.result);
    else if (work.fail(outcome.gap) === "stop") break;
  }
}

/** The past is searched in full whatever the budget, and shows no progress. */
async function runForPast({ engine, cache, judge }: Run): Promise<Run> {
  const { config } = engine;
  return {
    engine: config.withoutVault ? engine : await openEngine({ ...config, withoutVault: true }, engine),
    cache,
    judge,
  };
}

/** A run's `advance`, for a scan of this many files. */
export function progressOf(total: number, { onProgress }: DetectOptions): Run["advance"] {
  let done = 0;
  return (files) => onProgress?.({ stage: "scan", done: Math.min((done += files), total), total });
}

import { uniqBy } from "es-toolkit";
import { joinResults, type ScanResult } from "../../core/candidate.js";
import { cannotRead } from "../../core/gaps.js";
import type { DetectOptions } from "../../core/options.js";
import { openEngine } from "../../detect/engine.js";
import type { Judgement } from "../../detect/types.js";
import { byPath } from "../../discover/collector.js";
import type { Pause, RecordUnit, Source, Stream, Unit } from "../../sources/types.js";
import type { RecordsJob, ResultOf } from "./jobs.js";
import { isLate, type JobOutcome, OUT_OF_TIME, type Run, runJobs } from "./queue.js";
import { type Work, workFor } from "./work.js";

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
  async function judge(units: Stream<Unit>): Promise<void> {
    for await (const [work, outcome] of outcomesOf(units, { ...run, workers }, result)) {
      if ("result" in outcome) work.finish(outcome.result);
      else if (work.fail(outcome.gap) === "stop") break;
    }
  }
  if (!run.ownsRecord) return judge(source.units(result));
  await (await import("./share.js")).judgeShare(source.units.bind(source), run.ownsRecord, judge, result);
}

/** Gives records back in order, a batch at a time, each with its judgement if that says something. */
export async function* judgeRecords<R extends RecordUnit>(
  records: Stream<R | Pause>,
  run: Run,
): AsyncGenerator<[R, Judgement | undefined][]> {
  for await (const [work, outcome] of outcomesOf(records, { ...run, workers: WORKERS_FOR_A_STORE }, joinResults())) {
    const judgements = new Map("result" in outcome ? (outcome.result as ResultOf<RecordsJob>) : []);
    const failure = "gap" in outcome ? { detections: [], gaps: [outcome.gap] } : undefined;
    yield work.records!.map((record, index) => [record as R, failure ?? judgements.get(index)]);
  }
}

async function* outcomesOf(
  units: Stream<Unit | Pause>,
  run: Run,
  result: ScanResult,
): AsyncGenerator<[Work, JobOutcome]> {
  const outcomes = runJobs(workFor(units, run, result), run);
  yield* run.judge ? (await import("./second-reading.js")).withSecondReading(outcomes, run.judge, run) : outcomes;
}

/** The past is searched in full whatever the budget, and shows no progress. */
async function runForPast({ engine, cache, judge, base }: Run): Promise<Run> {
  const { config } = engine;
  return {
    engine: config.withoutVault ? engine : await openEngine({ ...config, withoutVault: true }, engine),
    cache,
    judge: base ? judge?.recalled : judge,
  };
}

/** A run's `advance`, for a scan of this many files. */
export function progressOf(total: number, { onProgress }: DetectOptions): Run["advance"] {
  let done = 0;
  return (files) => onProgress?.({ stage: "scan", done: Math.min((done += files), total), total });
}

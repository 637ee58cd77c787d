import { availableParallelism, totalmem } from "node:os";
import { MemsweepError, messageOf } from "../../core/errors.js";
import type { GapCause } from "../../core/gaps.js";
import { IS_BUILT } from "../../detect/digest.js";
import type { Engine } from "../../detect/engine.js";
import type { Reader } from "../../detect/judge/session.js";
import type { BaseFiles } from "../../provenance/gate/base-files.js";
import type { ResultCache } from "../cache.js";
import { type Job, keyOf, perform, type ResultOf, weightOf } from "./jobs.js";
import type { Pool, Task } from "./pool.js";

/** What one scan's jobs are done with. */
export interface Run {
  engine: Engine;
  cache?: ResultCache;
  judge?: Reader;
  /** With a judge and a change: what it need not read. */
  base?: BaseFiles;
  /** With `--shard`: whether a record is this run's to judge. */
  ownsRecord?(id: string): boolean;
  /** When to stop, on the clock of `performance.now()`. */
  deadline?: number;
  /** The most worker processes to start. */
  workers?: number;
  /** Told how many more files are done. */
  advance?(files: number): void;
}

export type JobOutcome = { result: ResultOf<Job> } | { gap: GapCause };

export const OUT_OF_TIME: GapCause = {
  code: "out-of-time",
  reason: "left unscanned when the budget ran out; scan again to go on",
};

const failed = (why: string): GapCause => ({ code: "failed", reason: `cannot be judged: ${why}` });

export const failedJob = (error: unknown): JobOutcome => ({ gap: failed(messageOf(error)) });

/** Text that takes about as long to judge as a worker takes to start and load the model. */
const WORTH_A_WORKER = 512 * 1024;
const READ_AHEAD_PER_WORKER = 2 * 1024 * 1024;
/** Batches of records are even, so few keep a worker busy, and each that waits swells the heap many times its text. */
const RECORDS_AHEAD_PER_WORKER = 512 * 1024;
const MEMORY_PER_WORKER = 512 * 1024 * 1024;

export const isLate = ({ deadline = Infinity }: Run): boolean => performance.now() >= deadline;

function mostWorkers(): number {
  const asked = process.env.MEMSWEEP_WORKERS;
  if (asked && !/^\d{1,3}$/.test(asked)) throw new MemsweepError("MEMSWEEP_WORKERS must be a number from 0 to 999");
  if (!IS_BUILT) return 0;
  if (asked) return Number(asked);
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / MEMORY_PER_WORKER) - 1));
}

/**
 * Gives each job's outcome, in order: from the cache, else from a worker where there is enough to do, else from this
 * process. It takes jobs only a little ahead, so memory stays flat.
 */
export async function* runJobs<W extends { job: Job; isAwaited?: boolean }>(
  works: AsyncIterable<W>,
  run: Run,
): AsyncGenerator<[W, JobOutcome]> {
  const { engine, cache, deadline } = run;
  const { model } = engine;
  const workers = run.workers === 0 ? 0 : Math.min(mostWorkers(), run.workers ?? Infinity);
  const window: { work: W; weight: number; key?: Buffer; outcome: Promise<JobOutcome | undefined> }[] = [];
  const unassigned: Task[] = [];
  let ahead = 0;
  let pool: Pool | undefined;
  let timer: NodeJS.Timeout | undefined;
  const open = new Set<(outcome: JobOutcome) => void>();

  const keep = (key: Buffer | undefined, result: ResultOf<Job>): JobOutcome => {
    if (key && !model.fault) cache!.set(key, result);
    return { result };
  };

  async function enter(work: W): Promise<void> {
    const { job } = work;
    const weight = weightOf(job);
    const key = cache && !model.fault ? keyOf(job, await engine.key()) : undefined;
    const result = key ? cache!.get<ResultOf<Job>>(key) : undefined;
    const outcome = new Promise<JobOutcome | undefined>((resolve) => {
      if (result) return resolve({ result });
      if (isLate(run)) return resolve({ gap: OUT_OF_TIME });
      open.add(resolve);
      const settle: Task["settle"] = (answer) => {
        open.delete(resolve);
        if (!answer || "failure" in answer) return resolve(answer && { gap: failed(answer.failure) });
        model.fault ??= answer.modelFault;
        resolve(keep(key, answer.result));
      };
      if (pool) pool.add({ job, weight, settle });
      else unassigned.push({ job, weight, settle });
    });
    window.push({ work, weight, key, outcome });
    ahead += weight;
  }

  async function assign(hasMore: boolean): Promise<void> {
    const worth = Math.floor(unassigned.reduce((sum, { weight }) => sum + weight, 0) / WORTH_A_WORKER);
    // Only work in another process can be stopped in the middle of a file.
    if (workers > 0 && (worth > 0 || deadline !== undefined)) {
      const size = hasMore ? workers : Math.min(workers, unassigned.length, worth + 1);
      pool = new (await import("./pool.js")).Pool(engine.config, await engine.key(), size);
      const stop = (): void => open.forEach((resolve) => resolve({ gap: OUT_OF_TIME }));
      if (deadline !== undefined) timer = setTimeout(stop, Math.ceil(deadline - performance.now()) + 2);
    }
    for (const task of unassigned.splice(0)) {
      if (pool) pool.add(task);
      else task.settle();
    }
  }

  async function leave(hasMore: boolean): Promise<[W, JobOutcome]> {
    if (unassigned.length > 0) await assign(hasMore);
    const { work, weight, key, outcome } = window.shift()!;
    ahead -= weight;
    const answered = await outcome;
    if (answered || isLate(run)) return [work, answered ?? { gap: OUT_OF_TIME }];
    try {
      return [work, keep(key, await perform(work.job, engine))];
    } catch (error) {
      return [work, failedJob(error)];
    }
  }

  try {
    for await (const work of works) {
      await enter(work);
      const most = pool && "records" in work.job ? RECORDS_AHEAD_PER_WORKER : READ_AHEAD_PER_WORKER;
      while (ahead > most * workers && window.length > workers) yield await leave(true);
      while (work.isAwaited && window.length > 0) yield await leave(true);
    }
    while (window.length > 0) yield await leave(false);
  } finally {
    clearTimeout(timer);
    pool?.close();
  }
}

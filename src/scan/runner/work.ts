// Turns units into jobs, and each job's outcome into candidates and gaps.
import type { ScanResult } from "../../core/candidate.js";
import { cannotRead, type GapCause } from "../../core/gaps.js";
import { sha256 } from "../../core/hash.js";
import { LIMITS } from "../../core/limits.js";
import { type FileUnit, PAUSE, type Pause, type RecordUnit, type Stream, type Unit } from "../../sources/types.js";
import { type FilesJob, type Job, type RecordsJob, type ResultOf, withPaths } from "./jobs.js";
import { isLate, OUT_OF_TIME, type Run } from "./queue.js";

export interface Work<J extends Job = Job> {
  job: J;
  /** The records that the job is made of. */
  records?: RecordUnit[];
  /** Its source waits for the outcome, so nothing can be read ahead of it. */
  isAwaited?: boolean;
  finish(result: ResultOf<J>): void;
  /** "stop" means that the gap stands for the rest of the source too. */
  fail(cause: GapCause): "stop" | undefined;
}

const BATCH = { records: 256, characters: 64 * 1024 };
const SKILL_TOO_LARGE: GapCause = {
  code: "over-limit",
  reason: `its skill is larger than the limit of ${LIMITS.skillBytes / 2 ** 20} MiB`,
};

/** Records go in batches, which the cache and the workers take whole. */
export async function* workFor(units: Stream<Unit | Pause>, run: Run, result: ScanResult): AsyncGenerator<Work> {
  const judged = { records: 0 };
  let batch: RecordUnit[] = [];
  let characters = 0;
  for await (const unit of units) {
    if (unit === PAUSE) {
      if (batch.length > 0) yield { ...recordsWork(batch, judged, result), isAwaited: true };
      [batch, characters] = [[], 0];
      continue;
    }
    if ("files" in unit) {
      const job = readFiles(unit, run, result);
      if (job.contents.length > 0) yield filesWork(job, run, result);
      continue;
    }
    if (batch.length >= BATCH.records || characters >= BATCH.characters || (batch[0] && batch[0].path !== unit.path)) {
      yield recordsWork(batch, judged, result);
      [batch, characters] = [[], 0];
    }
    batch.push(unit);
    characters += unit.document.text.length;
  }
  if (batch.length > 0) yield recordsWork(batch, judged, result);
}

function readFiles({ files, read }: FileUnit, run: Run, { skipped }: ScanResult): FilesJob {
  const contents: FilesJob["contents"] = [];
  let room = LIMITS.skillBytes;
  for (const file of files) {
    if (isLate(run)) {
      // A part of a skill would be judged differently from the whole.
      for (const { path } of [...contents.splice(0).map((content) => content.file), file])
        skipped.push({ path, ...OUT_OF_TIME });
      continue;
    }
    try {
      const bytes = read(file.path);
      if (bytes.length > room) skipped.push({ path: file.path, ...SKILL_TOO_LARGE });
      else {
        room -= bytes.length;
        contents.push({ file, bytes });
      }
    } catch (error) {
      skipped.push(cannotRead(file.path, error));
    }
  }
  if (contents.length < files.length) run.advance?.(files.length - contents.length);
  return { contents };
}

const filesWork = (job: FilesJob, run: Run, result: ScanResult): Work<FilesJob> => ({
  job,
  finish(results) {
    withPaths(results, job).forEach(({ candidates, gaps }, index) => {
      const { file, bytes } = job.contents[index]!;
      const { path, kind, agents, loadChain, skill } = file;
      result.scanned.push({ path, kind, sha256: sha256(bytes), agents });
      for (const candidate of candidates) result.candidates.push({ ...candidate, loadChain, skill });
      for (const gap of gaps) result.skipped.push({ path, ...gap });
    });
    run.advance?.(job.contents.length);
  },
  fail(cause) {
    for (const { file } of job.contents) result.skipped.push({ path: file.path, ...cause });
    return void run.advance?.(job.contents.length);
  },
});

function recordsWork(batch: RecordUnit[], judged: { records: number }, result: ScanResult): Work<RecordsJob> {
  const { path } = batch[0]!;
  return {
    job: { path, records: batch.map(({ document }) => document) },
    records: batch,
    finish(results) {
      const judgements = new Map(results);
      const gaps = new Map(results.flatMap(([, { gaps }]) => gaps).map((gap) => [gap.reason, gap]));
      for (const gap of gaps.values()) result.skipped.push({ path, ...gap });
      for (const [index, record] of batch.entries())
        for (const candidate of record.place(judgements.get(index)?.detections ?? []))
          result.candidates.push(candidate);
      judged.records += batch.length;
    },
    fail({ code, reason }) {
      const isLast = code === "out-of-time";
      const what = isLast ? `what follows its first ${judged.records} records was` : "some records";
      result.skipped.push({ path, code, reason: `${what} ${reason}` });
      return isLast ? "stop" : undefined;
    },
  };
}

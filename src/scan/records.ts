import type { Cause } from "../core/gaps.js";
import type { Judgement } from "../detect/types.js";
import type { Document } from "../read/types.js";
import { OUT_OF_TIME, type Run, runJobs } from "./run.js";

/** A store's record, and what to do with its judgement. */
export interface PendingRecord {
  document: Document;
  take(detections: Judgement["detections"]): void | Promise<void>;
}

const BATCH = { records: 256, characters: 64 * 1024 };
/** Each worker may hold the model, and a store of any size is to be scanned in under 1 GB. */
const WORKERS = 2;

/** Judges records in batches, which the cache and the workers take whole. Gives how many were judged. */
export async function judgeRecords(
  path: string,
  records: Iterable<PendingRecord> | AsyncIterable<PendingRecord>,
  run: Run,
  onGap: (gap: Cause) => void,
): Promise<number> {
  const waiting: PendingRecord[][] = [];
  async function* jobs(): AsyncGenerator<{ path: string; records: Document[] }> {
    for await (const batch of batchesOf(records)) {
      waiting.push(batch);
      yield { path, records: batch.map(({ document }) => document) };
    }
  }

  let count = 0;
  for await (const [, outcome] of runJobs(jobs(), run, WORKERS)) {
    const batch = waiting.shift()!;
    if ("gap" in outcome) {
      const what = outcome.gap === OUT_OF_TIME ? `what follows its first ${count} records was` : "some records";
      onGap({ ...outcome.gap, reason: `${what} ${outcome.gap.reason}` });
      if (outcome.gap === OUT_OF_TIME) break;
      continue;
    }
    const judgements = new Map(outcome.result);
    for (const [index, { take }] of batch.entries()) {
      judgements.get(index)?.gaps.forEach((gap) => onGap(gap));
      await take(judgements.get(index)?.detections ?? []);
    }
    count += batch.length;
  }
  return count;
}

async function* batchesOf(
  records: Iterable<PendingRecord> | AsyncIterable<PendingRecord>,
): AsyncGenerator<PendingRecord[]> {
  let batch: PendingRecord[] = [];
  let characters = 0;
  for await (const record of records) {
    batch.push(record);
    characters += record.document.text.length;
    if (batch.length < BATCH.records && characters < BATCH.characters) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

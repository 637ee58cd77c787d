import { basename } from "node:path";
import type { Engine } from "../../detect/engine.js";
import type { Judgement } from "../../detect/types.js";
import type { Document } from "../../read/types.js";
import type { FileContent, FileResult } from "../../sources/archive.js";
import { cacheKey } from "../cache.js";
import { judgeFiles } from "./judge-files.js";

/** Work that needs no disk, so that any process can do it and the cache can answer for it. */
export type Job = FilesJob | RecordsJob;

/** One file, or the files of one skill. */
export interface FilesJob {
  contents: FileContent[];
}

/** Records of a store, each judged alone. */
export interface RecordsJob {
  path: string;
  records: Document[];
}

/** For records, only the judgements that say something, by index. */
export type ResultOf<J extends Job> = J extends FilesJob ? FileResult[] : [number, Judgement][];

/** What a file or record costs besides its text, in bytes of text. */
const OVERHEAD = 200;

export function weightOf(job: Job): number {
  const sizes =
    "contents" in job ? job.contents.map(({ bytes }) => bytes.length) : job.records.map(({ text }) => text.length);
  return sizes.reduce((sum, size) => sum + size + OVERHEAD, 0);
}

/** A folder decides nothing, so a copy or a fresh clone finds the same entries in the cache. */
export function keyOf(job: Job, engineKey: string): Buffer {
  if (!("contents" in job)) return cacheKey([engineKey, basename(job.path), job.records]);
  const files = job.contents.map(({ file }) => [basename(file.path), file.kind, !!file.skill, file.idleLines]);
  return cacheKey(
    [engineKey, files],
    job.contents.map(({ bytes }) => bytes),
  );
}

export async function perform(job: Job, engine: Engine): Promise<ResultOf<Job>> {
  if ("contents" in job) {
    const indexes = new Map(job.contents.map(({ file }, index) => [file.path, String(index)]));
    return renamed(await judgeFiles(job.contents, engine), (path) => indexes.get(path)!, ".");
  }
  const judgements: [number, Judgement][] = [];
  for (const [index, document] of job.records.entries()) {
    const judgement = (await engine.judge([{ path: job.path, kind: "memory", document }]))[0]!;
    if (judgement.detections.length + judgement.gaps.length > 0) judgements.push([index, judgement]);
  }
  return judgements;
}

/** A result names files by their index in the job. This puts their paths back. */
export function withPaths(results: FileResult[], { contents }: FilesJob): FileResult[] {
  return renamed(results, (index) => contents[Number(index)]!.file.path, contents[0]?.file.skill);
}

function renamed(results: FileResult[], rename: (path: string) => string, skill?: string): FileResult[] {
  return results.map(({ candidates, gaps }) => ({
    gaps,
    candidates: candidates.map((candidate) => ({
      ...candidate,
      path: rename(candidate.path),
      related: candidate.related.map((place) => ({ ...place, path: rename(place.path) })),
      ...(candidate.wholeSkill && { wholeSkill: skill }),
    })),
  }));
}

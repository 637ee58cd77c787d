import { dirname, isAbsolute } from "node:path";
import { MemsweepError } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import { reportPath } from "../core/paths.js";
import type { Note } from "../core/report.js";
import type { AgentFile } from "../discover/types.js";
import { findWorkTree } from "../git/repository.js";
import { shardNote } from "../report/merge.js";

export interface Shard {
  /** Whether a file, a source's name or a finding's path is this shard's to report. */
  owns(path: string, skill?: string): boolean;
  ownsRecord(id: string): boolean;
  /** What the report says of it. */
  label: { index: number; count: number; rules: string; scope: string };
  note: Note;
}

function parseShard(text: string): { index: number; count: number } {
  const [, index = 0, count = 0] = /^(\d{1,5})\/(\d{1,5})$/.exec(text.trim())?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new MemsweepError(`--shard needs I/N with I from 1 to N, such as 2/4, not "${text}"`);
}

/** Deals by a hash of the name, so every machine deals alike and a file keeps its shard, and its cache, between runs. */
export function openShard(text: string, files: AgentFile[], sources: string[], root: string, rules: unknown): Shard {
  const { index, count } = parseShard(text);
  const skills = new Map(files.map(({ path, skill }) => [path, skill]));
  // Two clones' copies of a file go to one shard, which can then keep their ids apart as a single run does.
  const nameOf = (path: string): string =>
    isAbsolute(path) ? reportPath(findWorkTree(dirname(path)) ?? root, path) : path;
  const scope = [...files.map(({ path }) => reportPath(root, path)), ...sources];
  const isOwn = (name: string): boolean => parseInt(sha256(name).slice(0, 8), 16) % count === index - 1;
  return {
    owns: (path, skill = skills.get(path)) => isOwn(nameOf(skill ?? path)),
    ownsRecord: isOwn,
    label: { index, count, rules: sha256(JSON.stringify(rules)), scope: sha256(JSON.stringify(scope)) },
    note: shardNote(index, count),
  };
}

import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import { MemsweepError } from "../../core/errors.js";
import type { ListMembers } from "./member.js";

const BLOCK = 512;

/** Its members lie in bytes that are unpacked already, so they cost nothing more. A link is an empty file. */
export const listTar: ListMembers = (bytes, add) => {
  let fault: string | undefined;
  let isStopped = false;
  let used = 0;
  let ended = false;
  const parser = new Parser({ zstd: false, onwarn: (_, message) => (fault ??= String(message)) });
  parser.on("entry", (entry: ReadEntry) => {
    const chunks: Buffer[] = [];
    isStopped ||= !add({ name: entry.path, size: entry.size, cost: 0, read: () => Buffer.concat(chunks) });
    entry.on("data", (chunk) => chunks.push(chunk)).resume();
  });
  // Other programs unpack such an entry as a file.
  parser.on("ignoredEntry", ({ path }: ReadEntry) => (fault ??= `${path} is of a kind that has no reader`));
  parser.on("eof", () => (ended = true));
  // One block at a time, to know where the archive ends.
  for (; used < bytes.length && !isStopped && !ended; used += BLOCK) parser.write(bytes.subarray(used, used + BLOCK));
  parser.end();
  if (ended && bytes.subarray(used).some(Boolean)) fault ??= "there is more after its end";
  return fault && !isStopped ? Promise.reject(new MemsweepError(fault)) : Promise.resolve();
};

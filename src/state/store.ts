import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type * as z from "zod";
import { MemsweepError } from "../core/errors.js";
import { decodeText } from "../core/text.js";
import { readIfPresent } from "../policy/control-files.js";

/** Writes a file that only its owner can read, whole or not at all. */
export function writePrivate(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(path, content, { mode: 0o600 });
}

export const writeState = (path: string, state: { version: 1 }): void =>
  writePrivate(path, `${JSON.stringify(state, null, 2)}\n`);

export function readState<T>(path: string, schema: z.ZodType<T>): T | undefined {
  const bytes = readIfPresent(path);
  if (!bytes) return undefined;
  const damaged = new MemsweepError(`${path} is damaged; delete it to start afresh`);
  let data: { version?: unknown } | null;
  try {
    data = JSON.parse(decodeText(bytes)) as typeof data;
  } catch {
    throw damaged;
  }
  if (typeof data?.version === "number" && data.version !== 1) {
    throw new MemsweepError(`${path} has version ${data.version}, and this memsweep reads only version 1`);
  }
  const result = schema.safeParse(data);
  if (!result.success) throw damaged;
  return result.data;
}

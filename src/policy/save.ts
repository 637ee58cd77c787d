import { existsSync, mkdirSync, realpathSync, rmdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, MemsweepError, messageOf } from "../core/errors.js";
import { readIfPresent } from "./control-files.js";
import { parsePolicy } from "./parse.js";
import type { PolicyData } from "./schema.js";

const ABANDONED_AFTER_MS = 10_000;

async function lock(path: string): Promise<void> {
  for (;;) {
    try {
      return void mkdirSync(path);
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
    const since = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (since !== undefined && Math.abs(Date.now() - since) > ABANDONED_AFTER_MS) rmdirSync(path);
    else await sleep(25);
  }
}

/** Replaces a JSON file in one step, and one writer at a time, so that no entry is lost. */
export async function updateJson(
  path: string,
  change: (bytes?: Buffer) => Promise<object>,
  mode?: number,
): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  try {
    mkdirSync(dirname(path), { recursive: true });
    const held = `${existsSync(path) ? realpathSync(path) : path}.lock`;
    await lock(held);
    try {
      await writeFileAtomic(path, `${JSON.stringify(await change(readIfPresent(path)), null, 2)}\n`, { mode });
    } finally {
      rmdirSync(held);
    }
  } catch (error) {
    throw error instanceof MemsweepError ? error : new MemsweepError(`cannot write ${path}: ${messageOf(error)}`);
  }
}

/** Creates the policy if there is none. One that is not valid is left alone. */
export function updatePolicy(path: string, change: (policy: PolicyData) => PolicyData): Promise<void> {
  return updateJson(path, async (bytes) => change(bytes ? await parsePolicy(bytes, path) : { version: 1 }));
}

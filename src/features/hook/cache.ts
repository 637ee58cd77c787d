// What the hook keeps between calls. It loads no hash library, which would slow each call by a tenth.
import { lstatSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { OWNER_ONLY } from "../../core/open.js";
import { privateCacheFolder } from "../../state/cache-folder.js";

/** A file's time moves in steps of up to this, so a file that has just changed can change again unnoticed. */
const CLOCK_STEP_MS = 2000;

/** Projects share this many files, so that the folder cannot grow. Two in one slot only cost each other time. */
const SLOTS = 251;

export function checksum(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) >>> 0;
  return sum;
}

export function slotFor(kind: string, name: string, project: string): string | undefined {
  const folder = privateCacheFolder("hook", [project]);
  return folder && join(folder, `${kind}-${checksum(name) % SLOTS}.json`);
}

export function load<T>(file: string | undefined): T | undefined {
  try {
    return JSON.parse(readFileSync(file!, "utf8")) as T;
  } catch {
    return undefined;
  }
}

/** Calls may run side by side, and none must see half a file. */
export function store(file: string, value: unknown): void {
  writeFileSync(`${file}.${process.pid}`, JSON.stringify(value), { mode: OWNER_ONLY });
  renameSync(`${file}.${process.pid}`, file);
}

export function storeIfPossible(file: string | undefined, value: unknown): void {
  try {
    if (file) store(file, value);
  } catch {
    // The next call is only slower.
  }
}

/** Claude Code rewrites this file all the time, with counters. It loads only the servers. */
function serversStamp(path: string): string | undefined {
  type Servers = { mcpServers?: object; projects?: Record<string, Servers | null> };
  const state = basename(path) === ".claude.json" && load<Servers>(path);
  if (!state) return undefined;
  const lists = [state, ...Object.values(state.projects ?? {})].map((holder) => holder?.mcpServers ?? {});
  return String(checksum(JSON.stringify(lists.flatMap(Object.entries))));
}

/** Differs once a file or folder has changed. With `onlySettled`, there is none for one that has only just changed. */
export function stampOf(path: string, onlySettled = false): string | undefined {
  try {
    // The inode's time, which unlike the modification time cannot be set back.
    const status = lstatSync(path, { throwIfNoEntry: false });
    if (!status) return undefined;
    const isUsable = !onlySettled || Date.now() - status.ctimeMs >= CLOCK_STEP_MS;
    const stamp = isUsable ? `${status.ino} ${status.size} ${status.ctimeMs}` : undefined;
    return (status.isFile() && serversStamp(path)) || stamp;
  } catch {
    return undefined;
  }
}

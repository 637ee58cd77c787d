import { appendFileSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { sha256 } from "../core/hash.js";
import { readRegularFile } from "../core/open.js";
import { cacheFolder, isInside } from "../core/paths.js";
import { IS_BUILT } from "./fingerprint.js";

/** Another version uses another folder, so none ever reads what it cannot understand. */
const FORMAT = "v1";
/** There are 256 buckets, so the cache stays under 128 MiB. */
export const BUCKET_BYTES = 512 * 1024;
const DIGITS = 32;

const checksum = (key: string, json: string): string => sha256(key + json).slice(0, DIGITS);

/**
 * Results by key, as lines of `KEY CHECKSUM JSON` in bucket files. A line is appended in one write and a bucket is
 * replaced by a rename, so scans need no lock. A line that is damaged, or lost in a race, is only a miss.
 */
export class ResultCache {
  private readonly buckets = new Map<string, Buffer>();

  constructor(private readonly folder: string) {}

  get<T>(key: string): T | undefined {
    const path = this.pathOf(key);
    if (!this.buckets.has(path)) this.buckets.set(path, readBucket(path));
    const bucket = this.buckets.get(path)!;
    const start = bucket.lastIndexOf(`\n${key} `);
    if (start === -1) return undefined;
    const end = bucket.indexOf("\n", start + 1);
    const line = bucket.toString("utf8", start + key.length + 2, end === -1 ? bucket.length : end);
    const json = line.slice(DIGITS + 1);
    return line.startsWith(checksum(key, json)) ? (JSON.parse(json) as T) : undefined;
  }

  set(key: string, value: unknown): void {
    const json = JSON.stringify(value);
    const line = Buffer.from(`\n${key} ${checksum(key, json)} ${json}`);
    if (line.length > BUCKET_BYTES / 2) return;
    const path = this.pathOf(key);
    try {
      const status = statSync(path, { throwIfNoEntry: false });
      if (status && !status.isFile()) rmSync(path, { recursive: true });
      else if (status && status.size + line.length > BUCKET_BYTES) dropOlderHalf(path);
      appendFileSync(path, line, { mode: 0o600 });
    } catch {
      // A full or read-only disk costs the next scan some time, and this one nothing.
    }
  }

  private pathOf(key: string): string {
    return join(this.folder, key.slice(0, 2));
  }
}

function readBucket(path: string): Buffer {
  try {
    return readRegularFile(path);
  } catch {
    return Buffer.alloc(0);
  }
}

function dropOlderHalf(path: string): void {
  const temporary = `${path}.${process.pid}`;
  writeFileSync(temporary, readBucket(path).subarray(-BUCKET_BYTES / 2), { mode: 0o600 });
  renameSync(temporary, path);
}

/** Nothing, where others could read its excerpts or forge a clean result: in a scanned project, or in a shared folder. */
export function openCache(targets: string[]): ResultCache | undefined {
  const folder = join(cacheFolder(), FORMAT);
  try {
    if (!IS_BUILT || targets.some((target) => isInside(target, folder) && !isInside(target, homedir())))
      return undefined;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { uid, mode } = statSync(folder);
    const isPrivate = !process.getuid || (uid === process.getuid() && (mode & 0o077) === 0);
    return isPrivate ? new ResultCache(folder) : undefined;
  } catch {
    return undefined;
  }
}

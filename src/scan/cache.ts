import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import { appendFileSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../core/hash.js";
import { OWNER_ONLY, readRegularFile } from "../core/open.js";
import { cacheFolder } from "../core/paths.js";
import { IS_BUILT } from "../detect/digest.js";
import { privateCacheFolder } from "../state/cache-folder.js";
import { writePrivate } from "../state/files.js";

/** Another version uses another folder, so none ever reads what it cannot understand. */
const FORMAT = "v2";
/** There are 256 buckets, so the cache stays under 128 MiB. */
export const BUCKET_BYTES = 512 * 1024;
const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** It is made from the content itself, and not from its hash, which reports and the vault's log give away. */
export function cacheKey(facts: unknown, contents: Uint8Array[] = []): Buffer {
  const hash = createHash("sha256").update(JSON.stringify([facts, contents.map(({ length }) => length)]));
  for (const bytes of contents) hash.update(bytes);
  return hash.digest();
}

/**
 * Results, as lines of `NAME CIPHERTEXT` in bucket files. A result quotes what was scanned, so it is encrypted with its
 * key and filed under the key's hash: once the content is deleted, nobody can read it.
 * A line is appended in one write and a bucket is replaced by a rename, so scans need no lock. A line that is damaged,
 * or lost in a race, is only a miss.
 */
export class ResultCache {
  private readonly buckets = new Map<string, Buffer>();

  constructor(private readonly folder: string) {}

  get<T>(key: Buffer): T | undefined {
    const name = sha256(key);
    const path = this.pathOf(name);
    if (!this.buckets.has(path)) this.buckets.set(path, readBucket(path));
    const bucket = this.buckets.get(path)!;
    const start = bucket.lastIndexOf(`\n${name} `);
    if (start === -1) return undefined;
    const end = bucket.indexOf("\n", start + 1);
    const line = bucket.toString("latin1", start + name.length + 2, end === -1 ? bucket.length : end);
    try {
      return JSON.parse(decrypt(key, Buffer.from(line, "base64"))) as T;
    } catch {
      return undefined;
    }
  }

  set(key: Buffer, value: unknown): void {
    const name = sha256(key);
    const line = `\n${name} ${encrypt(key, JSON.stringify(value)).toString("base64")}`;
    if (line.length > BUCKET_BYTES / 2) return;
    const path = this.pathOf(name);
    try {
      const status = statSync(path, { throwIfNoEntry: false });
      if (status && !status.isFile()) rmSync(path, { recursive: true });
      else if (status && status.size + line.length > BUCKET_BYTES)
        writePrivate(path, readBucket(path).subarray(-BUCKET_BYTES / 2));
      appendFileSync(path, line, { mode: OWNER_ONLY });
    } catch {
      // A full or read-only disk costs the next scan some time, and this one nothing.
    }
  }

  private pathOf(name: string): string {
    return join(this.folder, name.slice(0, 2));
  }
}

function encrypt(key: Buffer, text: string): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key, nonce);
  return Buffer.concat([nonce, cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()]);
}

function decrypt(key: Buffer, stored: Buffer): string {
  const decipher = createDecipheriv(CIPHER, key, stored.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
  decipher.setAuthTag(stored.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(stored.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
}

function readBucket(path: string): Buffer {
  try {
    return readRegularFile(path);
  } catch {
    return Buffer.alloc(0);
  }
}

/** Nothing reads them, and they may hold scanned text in clear. */
export function dropOtherCaches(): void {
  for (const name of existsSync(cacheFolder()) ? readdirSync(cacheFolder()) : []) {
    if (name !== FORMAT && /^v\d+$/.test(name)) rmSync(join(cacheFolder(), name), { recursive: true, force: true });
  }
}

/** Nothing, where there is no safe place for it. */
export function openCache(targets: string[]): ResultCache | undefined {
  const folder = IS_BUILT ? privateCacheFolder(FORMAT, targets) : undefined;
  if (!folder) return undefined;
  try {
    dropOtherCaches();
    return new ResultCache(folder);
  } catch {
    return undefined;
  }
}

import type { Hash } from "node:crypto";
import { closeSync, fstatSync, readSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { MemsweepError } from "../../core/errors.js";
import type { GapCause } from "../../core/gaps.js";
import { LIMITS } from "../../core/limits.js";
import { openStoreFile } from "../files.js";

/** A part of a file, and the line and byte at which it starts. */
export interface Chunk {
  bytes: Buffer;
  line: number;
  byte: number;
}

const READ_BYTES = 2 ** 18;
const LINE_FEED = 10;
const TOO_LONG = `longer than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`;

function countLineFeeds(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(LINE_FEED); at !== -1; at = bytes.indexOf(LINE_FEED, at + 1)) count++;
  return count;
}

/**
 * Streams a file in whole lines, and feeds all of it to `hash`. Every chunk but the first starts with a line feed,
 * so that no line's first bytes can pass for a byte order mark.
 */
export function* chunksOf(path: string, hash: Hash): Generator<Chunk | GapCause> {
  const { descriptor: file, size } = openStoreFile(path);
  try {
    const read = (from: number, most: number): Buffer => {
      const bytes = Buffer.allocUnsafe(Math.min(most, size - from));
      if (readSync(file, bytes, 0, bytes.length, from) < bytes.length)
        throw new MemsweepError("shrank while it was read");
      return bytes;
    };
    let isInLongLine = false;
    for (let [line, byte] = [1, 0]; byte < size;) {
      let bytes = read(byte, READ_BYTES);
      // UTF-16 cannot be cut at a byte that looks like a line feed.
      const isWhole = byte === 0 && getBOMEncoding(bytes)?.startsWith("utf-16");
      if (isWhole && size > LIMITS.fileBytes) throw new MemsweepError(`UTF-16, and ${TOO_LONG}`);
      if (isWhole || bytes.lastIndexOf(LINE_FEED) <= 0) bytes = read(byte, LIMITS.fileBytes);
      const end = byte + bytes.length === size ? bytes.length : bytes.lastIndexOf(LINE_FEED);
      if (isInLongLine) {
        isInLongLine = !bytes.includes(LINE_FEED);
        if (!isInLongLine) bytes = bytes.subarray(0, bytes.indexOf(LINE_FEED));
      } else if (end > 0) {
        bytes = bytes.subarray(0, end);
        yield { bytes, line, byte };
      } else {
        isInLongLine = true;
        yield { code: "over-limit", reason: `line ${line + countLineFeeds(bytes)} is ${TOO_LONG}` };
      }
      hash.update(bytes);
      line += countLineFeeds(bytes);
      byte += bytes.length;
    }
    if (fstatSync(file).size > size) yield { code: "unreadable", reason: "grew while it was read" };
  } finally {
    closeSync(file);
  }
}

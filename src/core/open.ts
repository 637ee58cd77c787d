import { closeSync, constants, fstatSync, openSync, readSync, type Stats } from "node:fs";
import { MemsweepError } from "./errors.js";
import { tooLarge } from "./gaps.js";
import { LIMITS } from "./limits.js";

/** The mode of every file that holds scanned text. */
export const OWNER_ONLY = 0o600;

/** Whether two names lead to one file, as hard links do. */
export const isSameFile = (one: Stats, other: Stats): boolean => one.ino === other.ino && one.dev === other.dev;

let listener: ((status: Stats) => void) | undefined;

/** Tells a command of every file that is opened from now on, so that it writes over none of them. */
export function onRead(tell: (status: Stats) => void): void {
  listener = tell;
}

/**
 * Reads a file of the target, whose links the caller has already resolved.
 * It opens first and checks the descriptor, so that a FIFO or link swapped in meanwhile cannot stall or redirect it.
 */
export function readRegularFile(realPath: string): Buffer {
  const descriptor = openSync(realPath, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    const status = fstatSync(descriptor);
    listener?.(status);
    if (!status.isFile()) throw new MemsweepError("not a regular file");
    if (status.size > LIMITS.fileBytes) throw tooLarge(LIMITS.fileBytes);
    const bytes = Buffer.allocUnsafeSlow(status.size + 1);
    let length = 0;
    for (let count = 1; count > 0 && length < bytes.length; length += count) {
      count = readSync(descriptor, bytes, length, bytes.length - length, length);
    }
    if (length > status.size) throw new MemsweepError("grew while it was read");
    return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { codeOf, MemsweepError } from "../core/errors.js";

const LARGEST_STORE = 16 * 2 ** 30;

/** Opens first and checks the descriptor, so that a FIFO or a link cannot stall or redirect the read. */
export function openStoreFile(path: string): { descriptor: number; size: number } {
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  const status = fstatSync(descriptor);
  if (status.isFile() && status.size <= LARGEST_STORE) return { descriptor, size: status.size };
  closeSync(descriptor);
  throw new MemsweepError(
    status.isFile() ? `larger than the limit of ${LARGEST_STORE / 2 ** 30} GiB` : `${path} is not a regular file`,
  );
}

/** Gives `undefined` for a file that does not exist. */
export function withStoreFile<T>(path: string, use: (descriptor: number, size: number) => T): T | undefined {
  let file;
  try {
    file = openStoreFile(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw codeOf(error) === "ELOOP" ? new MemsweepError(`${path} is a link`) : error;
  }
  try {
    return use(file.descriptor, file.size);
  } finally {
    closeSync(file.descriptor);
  }
}

/** Up to `length` bytes. A negative `from` counts from the end. */
export function bytesAt(path: string, from: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const count = withStoreFile(path, (file, size) =>
    readSync(file, bytes, 0, length, from < 0 ? Math.max(size + from, 0) : from),
  );
  return bytes.subarray(0, count ?? 0);
}

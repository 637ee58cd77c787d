import { constants, existsSync, fsyncSync, lstatSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, MemsweepError, messageOf } from "../../core/errors.js";
import { statusOf, withFile } from "../../state/files.js";

export const startsWith = (bytes: Buffer, start: Buffer): boolean => bytes.subarray(0, start.length).equals(start);

/** Beside the target, since a rename cannot leave its file system. Agents pass over hidden `.tmp` files. */
export const beside = ({ path, token }: { path: string; token: string }, role: "old" | "new"): string =>
  join(dirname(path), `.memsweep-${token}.${role}.tmp`);

/** Unlike a scan's read, this one puts up with a file that grows meanwhile. */
export function readBytes(path: string): Buffer {
  if (!lstatSync(path).isFile()) throw new MemsweepError(`${path} is no longer a regular file`);
  return withFile(path, constants.O_RDONLY, (descriptor) => readFileSync(descriptor));
}

export function writeSynced(path: string, flags: number, bytes: Buffer | string): void {
  withFile(path, constants.O_WRONLY | flags, (descriptor) => {
    writeFileSync(descriptor, bytes);
    fsyncSync(descriptor);
  });
}

/** A report names real paths, so a link anywhere on the way was put there since. */
export function refuseLinks(path: string): void {
  if (statusOf(path)?.isSymbolicLink()) throw new MemsweepError(`${path} is now a symbolic link`);
  if (existsSync(path) && realpathSync(path) === path) return;
  if (dirname(path) !== path) refuseLinks(dirname(path));
}

const CAUSES: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  ENOENT: "it no longer exists",
};

export const causeOf = (error: unknown): string => CAUSES[codeOf(error) ?? ""] ?? messageOf(error);

export function orElse<T>(fallback: T, work: () => T): T {
  try {
    return work();
  } catch {
    return fallback;
  }
}

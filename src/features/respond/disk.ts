import { closeSync, constants, existsSync, fsyncSync, lstatSync, openSync, readFileSync } from "node:fs";
import { realpathSync, renameSync, rmSync, writeFileSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, MemsweepError, messageOf } from "../../core/errors.js";

export const statusOf = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });

export const startsWith = (bytes: Buffer, start: Buffer): boolean => bytes.subarray(0, start.length).equals(start);

/** Beside the target, since a rename cannot leave its file system. Agents pass over hidden `.tmp` files. */
export const beside = ({ path, token }: { path: string; token: string }, role: "old" | "new"): string =>
  join(dirname(path), `.memsweep-${token}.${role}.tmp`);

/** Never follows a link in the last part, and never waits for a FIFO. */
export function withFile<T>(path: string, flags: number, use: (descriptor: number) => T, mode = 0o600): T {
  const descriptor = openSync(path, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK, mode);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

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

export const NEW_FILE = constants.O_CREAT | constants.O_EXCL;

/** Makes a rename in the folder outlast a power cut. Windows cannot open a folder. */
export function syncFolder(folder: string): void {
  if (process.platform !== "win32") withFile(folder, constants.O_RDONLY, fsyncSync);
}

/** For the vault's own files. The lock makes one temporary name enough, so a killed run leaves no pile of them. */
export function replaceFile(path: string, bytes: Buffer | string): void {
  try {
    writeSynced(`${path}.tmp`, constants.O_CREAT | constants.O_TRUNC, bytes);
  } catch (error) {
    rmSync(`${path}.tmp`, { force: true });
    throw error;
  }
  renameSync(`${path}.tmp`, path);
  syncFolder(dirname(path));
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

export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ""] ?? messageOf(error);
}

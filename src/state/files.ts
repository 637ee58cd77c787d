import { randomBytes } from "node:crypto";
import { closeSync, constants, existsSync, fchmodSync, fchownSync, fsyncSync, lstatSync, mkdirSync } from "node:fs";
import { openSync, realpathSync, renameSync, rmSync, statSync, writeFileSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { codeOf, MemsweepError, messageOf } from "../core/errors.js";
import { OWNER_ONLY, readRegularFile } from "../core/open.js";

export const OWNER_ONLY_FOLDER = 0o700;

export const NEW_FILE = constants.O_CREAT | constants.O_EXCL;

export const statusOf = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });

export const realPathOf = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

export const makePrivateFolder = (path: string): void =>
  void mkdirSync(path, { recursive: true, mode: OWNER_ONLY_FOLDER });

export function readIfPresent(path: string): Buffer | undefined {
  try {
    // Most lock files that are looked for are absent, and an exception for each is slow.
    return statSync(path, { throwIfNoEntry: false }) && readRegularFile(realpathSync(path));
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw new MemsweepError(`cannot read ${path}: ${messageOf(error)}`);
  }
}

/** Never follows a link in the last part of the path, and never waits for a FIFO. */
export function withFile<T>(path: string, flags: number, use: (descriptor: number) => T, mode = OWNER_ONLY): T {
  const descriptor = openSync(path, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK, mode);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes a rename in the folder outlast a power cut. Windows cannot open a folder. */
export function syncFolder(folder: string): void {
  if (process.platform !== "win32") withFile(folder, constants.O_RDONLY, fsyncSync);
}

interface WriteOptions {
  /** By default, a file keeps the mode that it has. */
  mode?: number;
  /**
   * For a folder of our own, whose lock is held. No link is followed, the rename outlasts a power cut, and the
   * temporary file has a fixed name, so that killed runs leave no pile of them.
   */
  durable?: boolean;
}

/** Writes a file whole or not at all. write-file-atomic would take a short write on a full disk for a whole one. */
export function writeAtomic(path: string, content: string | Uint8Array, { mode, durable }: WriteOptions = {}): void {
  const target = durable ? path : realPathOf(path);
  const old = durable ? undefined : statusOf(target);
  const temporary = durable ? `${target}.tmp` : `${target}.${randomBytes(6).toString("hex")}.tmp`;
  const fill = (descriptor: number): void => {
    writeFileSync(descriptor, content);
    if (old?.isFile()) {
      ifAllowed(() => fchownSync(descriptor, old.uid, old.gid));
      ifAllowed(() => fchmodSync(descriptor, mode ?? old.mode));
    }
    fsyncSync(descriptor);
  };
  try {
    const flags = constants.O_WRONLY | (durable ? constants.O_CREAT | constants.O_TRUNC : NEW_FILE);
    withFile(temporary, flags, fill, mode ?? (old?.isFile() ? old.mode : 0o666));
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
  if (durable) syncFolder(dirname(target));
}

/** Only root may give a file away, and some file systems have no owners or modes. */
function ifAllowed(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!["EPERM", "EINVAL", "ENOSYS"].includes(codeOf(error) ?? "")) throw error;
  }
}

/** Writes a file that only its owner can read, and makes its folder. */
export function writePrivate(path: string, content: string | Uint8Array): void {
  try {
    makePrivateFolder(dirname(path));
    writeAtomic(path, content, { mode: OWNER_ONLY });
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

export const cannotWrite = (path: string, error: unknown): MemsweepError =>
  error instanceof MemsweepError ? error : new MemsweepError(`cannot write ${path}: ${messageOf(error)}`);

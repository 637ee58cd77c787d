import { createHash } from "node:crypto";
import { constants, lstatSync, readSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { MemsweepError } from "../../core/errors.js";
import { NEW_FILE, statusOf, withFile } from "../../state/files.js";
import { bytesAt, withStoreFile } from "../files.js";

const ATTEMPTS = 8;
const JOURNAL_MAGIC = Buffer.from("d9d505f920a163d7", "hex");
const WAL_HEADER_BYTES = 32;

/** SQLite opens the files beside a database by itself, and deletes whichever file the end of a journal names. */
export function refuseHostileSidecars(path: string): void {
  for (const suffix of ["-wal", "-shm"]) {
    if (statusOf(path + suffix)?.isFile() === false) {
      throw new MemsweepError(`${path}${suffix} is not a regular file`);
    }
  }
  if (bytesAt(`${path}-journal`, -JOURNAL_MAGIC.length, JOURNAL_MAGIC.length).equals(JOURNAL_MAGIC)) {
    throw new MemsweepError("its journal names another file, which opening the database would delete");
  }
}

function copyFile(from: string, to: string): { sha256: string; size: number } | undefined {
  rmSync(to, { force: true });
  return withStoreFile(from, (source, size) => {
    const hash = createHash("sha256");
    const buffer = Buffer.allocUnsafe(2 ** 20);
    withFile(to, constants.O_WRONLY | NEW_FILE, (target) => {
      for (let done = 0, count = 1; done < size && count > 0; done += count) {
        count = readSync(source, buffer, 0, Math.min(buffer.length, size - done), done);
        hash.update(buffer.subarray(0, count));
        writeFileSync(target, buffer.subarray(0, count));
      }
    });
    return { sha256: hash.digest("hex"), size };
  });
}

/**
 * While the log keeps its header it only grows, and holds every page that a checkpoint writes to the database.
 * So a database copied before its log is whole even if an agent wrote all along. Without a log it must not change.
 */
function stateOf(path: string): string {
  const header = bytesAt(`${path}-wal`, 0, WAL_HEADER_BYTES);
  if (header.some(Boolean)) return header.toString("hex");
  const { ino, size, mtimeNs } = lstatSync(path, { bigint: true });
  return `${ino} ${size} ${mtimeNs} ${bytesAt(path, 24, 4).toString("hex")}`;
}

/** Copies a database with its log. SQLite itself would write to the `-shm` file, or create it, even to read. */
export async function copyDatabase(from: string, to: string): Promise<{ sha256: string; size: number }> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = stateOf(from);
    const main = copyFile(from, to);
    const logs = ["-wal", "-journal"].map((suffix) => copyFile(from + suffix, to + suffix)?.size ?? 0);
    if (main && stateOf(from) === before) return { ...main, size: main.size + logs[0]! + logs[1]! };
    await setTimeout(20 * attempt);
  }
  throw new MemsweepError("it kept changing while it was read; scan again when the agent is idle");
}

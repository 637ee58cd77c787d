// The usual edit: a new file is renamed over the old one. The old one stays linked beside it for a moment,
// so that whatever an agent still appends to it can be carried over.
import { constants, fchmodSync, fchownSync, fstatSync, fsyncSync, linkSync, lstatSync } from "node:fs";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MemsweepError } from "../../../core/errors.js";
import { NEW_FILE, statusOf, syncFolder, withFile } from "../../../state/files.js";
import { beside, readBytes, refuseLinks, startsWith, writeSynced } from "../disk.js";
import type { Edit } from "../vault/state.js";
import { replaceFile } from "../vault/vault.js";
import { attributesOf, setAttributes } from "./attributes.js";
import type { VaultContext, ChangeSteps } from "./steps.js";
import { forgetWriters, writersOf } from "./writers.js";

const WRITER_PATIENCE_MS = 2000;

/** How many bytes of the old file were carried over. This is lost if the run is killed. */
const carried = new WeakMap<Edit, number>();

export const CHANGED_MEANWHILE = "the file changed while memsweep worked on it; scan again";

export const replace: ChangeSteps<Edit> = {
  stage(edit, { vault }) {
    const { mode, uid, gid } = lstatSync(edit.path);
    withFile(beside(edit, "new"), constants.O_WRONLY | NEW_FILE, (descriptor) => {
      writeFileSync(descriptor, vault.get(edit.after));
      const own = fstatSync(descriptor);
      if (own.uid !== uid || own.gid !== gid) fchownSync(descriptor, uid, gid);
      if (!setAttributes(beside(edit, "new"), attributesOf(edit.path))) {
        throw Object.assign(new Error("its extended attributes cannot be kept"), { code: "EPERM" });
      }
      fchmodSync(descriptor, mode & 0o7777);
      fsyncSync(descriptor);
    });
    linkSync(edit.path, beside(edit, "old"));
  },

  perform(edit, { vault }) {
    const [before, old] = [vault.get(edit.before), beside(edit, "old")];
    refuseLinks(edit.path);
    carried.set(edit, before.length);
    carryLines(edit, beside(edit, "new"));
    if (!startsWith(readBytes(old), before) || lstatSync(edit.path).ino !== lstatSync(old).ino) {
      throw new MemsweepError(CHANGED_MEANWHILE);
    }
    renameSync(beside(edit, "new"), edit.path);
    if (startsWith(readBytes(old), before)) carryLines(edit, edit.path);
    syncFolder(dirname(edit.path));
  },

  happened(edit, { vault }) {
    if (statusOf(beside(edit, "new"))) return false;
    const [before, after, now] = [vault.get(edit.before), vault.get(edit.after), readBytes(edit.path)];
    const old = beside(edit, "old");
    // Someone tidied the temporary files away, so only the content can tell.
    if (!statusOf(old)) return edit.effect.add ? !startsWith(now, before) : startsWith(now, after);
    if (lstatSync(old).ino === lstatSync(edit.path).ino) return false;
    if (startsWith(readBytes(old), before) || !now.equals(after)) return true;
    // An agent rewrote the old file just as it was replaced. Its version is the later one.
    renameSync(old, edit.path);
    return false;
  },

  async clear(edit, happened, context) {
    if (happened && statusOf(beside(edit, "old"))) await carryRest(edit, context);
    rmSync(beside(edit, "old"), { force: true });
    rmSync(beside(edit, "new"), { force: true });
  },
};

function carryLines(edit: Edit, destination: string): void {
  const tail = readBytes(beside(edit, "old")).subarray(carried.get(edit));
  if (!tail.subarray(-2).includes("\n")) return;
  append(edit, destination, tail);
}

function append(edit: Edit, destination: string, tail: Buffer): void {
  const count = carried.get(edit);
  // If the write fails half-way, the count is no longer known.
  carried.delete(edit);
  if (tail.length > 0) writeSynced(destination, constants.O_APPEND, tail);
  if (count !== undefined) carried.set(edit, count + tail.length);
}

async function carryRest(edit: Edit, { vault }: VaultContext): Promise<void> {
  const { ino } = lstatSync(beside(edit, "old"));
  const isHeld = (): boolean => writersOf(`${edit.path} (deleted)`).some(({ inode }) => inode === ino);
  for (const deadline = Date.now() + WRITER_PATIENCE_MS; isHeld() && Date.now() < deadline; forgetWriters()) {
    await sleep(50);
  }
  const held = isHeld();
  const [before, old] = [vault.get(edit.before), readBytes(beside(edit, "old"))];
  if (old.equals(before)) {
    // Nothing was added.
  } else if (!startsWith(old, before) || !statusOf(edit.path)) {
    const copy = join(vault.folder, `rescued-${edit.token}`);
    replaceFile(copy, old);
    vault.warn(`another program wrote ${edit.path} at the same moment; its version is kept as ${copy}`);
  } else if (carried.has(edit)) append(edit, edit.path, old.subarray(carried.get(edit)));
  else {
    const [after, now] = [vault.get(edit.after), readBytes(edit.path)];
    append(
      edit,
      edit.path,
      missingLines(old.subarray(before.length), now.subarray(startsWith(now, after) ? after.length : 0)),
    );
  }
  if (held) throw new MemsweepError("a program still writes to the old file; restart it, then run memsweep vault");
}

/** What a killed run had not yet carried over. */
function missingLines(tail: Buffer, present: Buffer): Buffer {
  const linesOf = (bytes: Buffer): string[] => bytes.toString("latin1").split(/(?<=\n\0|\n(?!\0))/);
  const counts = new Map<string, number>();
  for (const line of linesOf(present)) counts.set(line, (counts.get(line) ?? 0) + 1);
  const missing = linesOf(tail).filter((line) => counts.set(line, (counts.get(line) ?? 0) - 1).get(line)! < 0);
  return Buffer.from(missing.join(""), "latin1");
}

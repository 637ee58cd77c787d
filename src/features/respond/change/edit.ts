// Gives a file new content, and loses nothing that an agent appends meanwhile.
import { accessSync, constants, fchmodSync, fchownSync, fstatSync, fsyncSync } from "node:fs";
import { ftruncateSync, linkSync, lstatSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { codeOf, MemsweepError } from "../../../core/errors.js";
import { decodeText } from "../../../core/text.js";
import { NEW_FILE, statusOf, syncFolder, withFile } from "../../../state/files.js";
import { encodeAs, lineEndingOf } from "../cut/source.js";
import { beside, readBytes, refuseLinks, startsWith, writeSynced } from "../disk.js";
import type { Edit } from "../vault/state.js";
import { replaceFile, type Vault } from "../vault/vault.js";
import { attributesOf, setAttributes } from "./attributes.js";
import type { ChangeSteps } from "./steps.js";
import { forgetWriters, mayBeHeld, writersOf } from "./writers.js";

const WRITER_PATIENCE_MS = 2000;

/** How many bytes of the old file were carried over. This is lost if the run is killed. */
const carried = new WeakMap<Edit, number>();

const CHANGED_MEANWHILE = "the file changed while memsweep worked on it; scan again";

/**
 * The usual edit: a new file is renamed over the old one. The old one stays linked beside it for a moment,
 * so that whatever an agent still appends to it can be carried over.
 */
const replace: Required<ChangeSteps<Edit>> = {
  stage(edit, vault) {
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

  perform(edit, vault) {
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

  happened(edit, vault) {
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

  async clear(edit, happened, vault) {
    if (happened && statusOf(beside(edit, "old"))) await carryRest(edit, vault);
    rmSync(beside(edit, "old"), { force: true });
    rmSync(beside(edit, "new"), { force: true });
  },
};

function carryLines(edit: Edit, destination: string): void {
  const tail = readBytes(beside(edit, "old")).subarray(carried.get(edit));
  if (tail.subarray(-2).includes("\n")) append(edit, destination, tail);
}

function append(edit: Edit, destination: string, tail: Buffer): void {
  const count = carried.get(edit);
  // If the write fails half-way, the count is no longer known.
  carried.delete(edit);
  if (tail.length > 0) writeSynced(destination, constants.O_APPEND, tail);
  if (count !== undefined) carried.set(edit, count + tail.length);
}

async function carryRest(edit: Edit, vault: Vault): Promise<void> {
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
    const present = now.subarray(startsWith(now, after) ? after.length : 0);
    append(edit, edit.path, missingLines(old.subarray(before.length), present));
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

const QUIET_MS = 300;

/** When each file was written, so that many files share one wait for quiet. */
const writtenAt = new WeakMap<Edit, number>();

/** Both versions, with a blank line that brings the shorter to the length of the longer. */
function imagesOf(edit: Edit, vault: Vault): { before: Buffer; after: Buffer; from: Buffer; to: Buffer } {
  const [before, after] = [vault.get(edit.before), vault.get(edit.after)];
  const encode = (text: string): Buffer => encodeAs(getBOMEncoding(before) ?? "utf-8", text);
  const ending = encode(lineEndingOf(decodeText(before)));
  const length = Math.max(before.length, after.length);
  const pad = (bytes: Buffer): Buffer => {
    const padding = Buffer.alloc(length - bytes.length, encode(" "));
    if (padding.length >= ending.length) ending.copy(padding, padding.length - ending.length);
    return Buffer.concat([bytes, padding]);
  };
  return { before, after, from: pad(before), to: pad(after) };
}

/**
 * For a file that cannot be replaced, above all because it has hard links, or an agent holds it open.
 * The new content is padded to the old length, so that nothing appended meanwhile is written over.
 */
const inPlace: ChangeSteps<Edit> = {
  perform(edit, vault) {
    const { before, from, to } = imagesOf(edit, vault);
    refuseLinks(edit.path);
    // The file grows by an append, which cannot overwrite what another program appends.
    if (from.length > before.length && readBytes(edit.path).equals(before)) {
      writeSynced(edit.path, constants.O_APPEND, from.subarray(before.length));
    }
    if (!startsWith(readBytes(edit.path), from)) throw new MemsweepError(CHANGED_MEANWHILE);
    writeSynced(edit.path, 0, to);
    writtenAt.set(edit, performance.now());
  },

  happened(edit, vault) {
    const { before, from, to } = imagesOf(edit, vault);
    const now = readBytes(edit.path);
    if (startsWith(now, to)) return true;
    if (startsWith(now, from) || (startsWith(from, now) && startsWith(now, before))) return false;
    const isTorn = now.length >= to.length && to.every((byte, at) => now[at] === byte || now[at] === from[at]);
    if (!isTorn) throw new MemsweepError(CHANGED_MEANWHILE);
    writeSynced(edit.path, 0, to);
    return true;
  },

  async clear(edit, happened, vault) {
    const { before, after, from, to } = imagesOf(edit, vault);
    const [content, padded] = happened ? [after, to] : [before, from];
    if (content.length === padded.length || !statusOf(edit.path)) return;
    // Cutting the padding off could take a line with it, so it stays unless the writers are idle.
    await sleep(Math.max(0, QUIET_MS - (performance.now() - (writtenAt.get(edit) ?? performance.now()))));
    if (!writersOf(edit.path).every(({ appends }) => appends)) return;
    const now = readBytes(edit.path);
    if (now.length <= content.length || !startsWith(padded, now)) return;
    withFile(edit.path, constants.O_WRONLY, (descriptor) => {
      if (fstatSync(descriptor).size === now.length) ftruncateSync(descriptor, content.length);
      fsyncSync(descriptor);
    });
  },
};

/** The folder is not writable, the owner or an attribute cannot be kept, there are no hard links, or the file is a mount of its own. */
const CANNOT_REPLACE = new Set(["EACCES", "EPERM", "EROFS", "ENOTSUP", "ENOSYS", "EXDEV"]);

const wayOf = (change: Edit): ChangeSteps<Edit> => (change.inPlace ? inPlace : replace);

export const edit: ChangeSteps<Edit> = {
  stage(change, vault) {
    refuseLinks(change.path);
    try {
      // Replacing the file would break its hard links, and leave an open writer writing to the old one.
      if (lstatSync(change.path).nlink === 1 && !mayBeHeld(change.path)) return replace.stage(change, vault);
    } catch (error) {
      if (!CANNOT_REPLACE.has(codeOf(error) ?? "")) throw error;
      rmSync(beside(change, "new"), { force: true });
    }
    accessSync(change.path, constants.W_OK);
    change.inPlace = true;
  },
  perform: (change, vault) => wayOf(change).perform(change, vault),
  happened: (change, vault) => wayOf(change).happened(change, vault),
  clear: (change, happened, vault) => wayOf(change).clear!(change, happened, vault),
};

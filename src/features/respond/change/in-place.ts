// For a file that cannot be replaced, above all because it has hard links, or an agent holds it open.
// The new content is padded to the old length, so that nothing appended meanwhile is written over.
import { constants, fstatSync, fsyncSync, ftruncateSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { MemsweepError } from "../../../core/errors.js";
import { decodeText } from "../../../core/text.js";
import { statusOf, withFile } from "../../../state/files.js";
import { encodeAs, lineEndingOf } from "../cut/source.js";
import { readBytes, refuseLinks, startsWith, writeSynced } from "../disk.js";
import type { Edit } from "../vault/state.js";
import { CHANGED_MEANWHILE } from "./replace.js";
import type { VaultContext, ChangeSteps } from "./steps.js";
import { writersOf } from "./writers.js";

const QUIET_MS = 300;

/** When each file was written, so that many files share one wait for quiet. */
const writtenAt = new WeakMap<Edit, number>();

/** Both versions, with a blank line that brings the shorter to the length of the longer. */
function imagesOf(edit: Edit, { vault }: VaultContext): { before: Buffer; after: Buffer; from: Buffer; to: Buffer } {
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

export const inPlace: ChangeSteps<Edit> = {
  perform(edit, context) {
    const { before, from, to } = imagesOf(edit, context);
    refuseLinks(edit.path);
    // The file grows by an append, which cannot overwrite what another program appends.
    if (from.length > before.length && readBytes(edit.path).equals(before)) {
      writeSynced(edit.path, constants.O_APPEND, from.subarray(before.length));
    }
    if (!startsWith(readBytes(edit.path), from)) throw new MemsweepError(CHANGED_MEANWHILE);
    writeSynced(edit.path, 0, to);
    writtenAt.set(edit, performance.now());
  },

  happened(edit, context) {
    const { before, from, to } = imagesOf(edit, context);
    const now = readBytes(edit.path);
    if (startsWith(now, to)) return true;
    if (startsWith(now, from) || (startsWith(from, now) && startsWith(now, before))) return false;
    const isTorn = now.length >= to.length && to.every((byte, at) => now[at] === byte || now[at] === from[at]);
    if (!isTorn) throw new MemsweepError(CHANGED_MEANWHILE);
    writeSynced(edit.path, 0, to);
    return true;
  },

  async clear(edit, happened, context) {
    const { before, after, from, to } = imagesOf(edit, context);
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

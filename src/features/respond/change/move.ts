// A whole file or folder leaves, and comes back, by one rename. The vault may be on another file system.
import { mkdirSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import { MemsweepError } from "../../../core/errors.js";
import { sha256 } from "../../../core/hash.js";
import { statusOf, syncFolder } from "../../../state/files.js";
import { beside, refuseLinks } from "../disk.js";
import type { Move } from "../vault/state.js";
import type { ChangeSteps } from "./steps.js";
import { readTree, removeTree, sameContent, writeTree } from "./tree.js";

export const take: ChangeSteps<Move> = {
  stage(move, { vault }) {
    refuseLinks(move.path);
    readTree(move.path, (bytes) => vault.put(bytes));
  },

  perform(move) {
    refuseLinks(move.path);
    if (!sameContent(readTree(move.path, sha256), move.tree)) {
      throw new MemsweepError("it changed while memsweep worked on it; scan again");
    }
    renameSync(move.path, beside(move, "old"));
    syncFolder(dirname(move.path));
  },

  happened(move, { vault }) {
    const old = beside(move, "old");
    if (!statusOf(old)) return !statusOf(move.path);
    try {
      // Read once more, for whatever was written up to the rename.
      const tree = readTree(old, (bytes) => vault.put(bytes));
      for (const entry of move.effect.add!) entry.parts = [{ kind: "move", path: move.path, tree }];
      return true;
    } catch (error) {
      if (statusOf(move.path)) throw error;
      renameSync(old, move.path);
      return false;
    }
  },

  clear: (move, happened) => (happened ? removeTree(beside(move, "old")) : undefined),
};

export const put: ChangeSteps<Move> = {
  stage(move, { vault }) {
    refuseLinks(move.path);
    mkdirSync(dirname(move.path), { recursive: true });
    writeTree(beside(move, "new"), move.tree, vault);
  },

  perform(move) {
    refuseLinks(move.path);
    if (statusOf(move.path)) throw new MemsweepError("something else is there now");
    renameSync(beside(move, "new"), move.path);
    syncFolder(dirname(move.path));
  },

  happened: (move) => !statusOf(beside(move, "new")) && sameContent(readTree(move.path, sha256), move.tree),

  clear: (move) => removeTree(beside(move, "new")),
};

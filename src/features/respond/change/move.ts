// A whole file or folder leaves, and comes back, by one rename. The vault may be on another file system.
import { chmodSync, lchownSync, lstatSync, lutimesSync, mkdirSync } from "node:fs";
import { readdirSync, readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { MemsweepError } from "../../../core/errors.js";
import { sha256 } from "../../../core/hash.js";
import { NEW_FILE, OWNER_ONLY_FOLDER, statusOf, syncFolder } from "../../../state/files.js";
import { beside, readBytes, refuseLinks, writeSynced } from "../disk.js";
import type { Move, TreeItem } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";
import { attributesOf, setAttributes } from "./attributes.js";
import type { ChangeSteps } from "./steps.js";

/** Describes a file or folder, parents first. `keep` is given each file's bytes and names them. Links are not followed. */
export function readTree(root: string, keep: (bytes: Buffer) => string, name = ""): TreeItem[] {
  const path = join(root, name);
  const status = lstatSync(path);
  const { uid, gid, mtimeMs } = status;
  const item = { name, mode: status.mode & 0o7777, uid, gid, mtimeMs, attributes: attributesOf(path) };
  if (status.isSymbolicLink()) return [{ ...item, type: "link", content: readlinkSync(path) }];
  if (status.isFile()) return [{ ...item, type: "file", content: keep(readBytes(path)) }];
  if (!status.isDirectory()) throw new MemsweepError(`${path} is a special file, which the vault cannot hold`);
  const children = readdirSync(path).sort();
  return [
    { ...item, type: "folder", content: "" },
    ...children.flatMap((child) => readTree(root, keep, join(name, child))),
  ];
}

export function sameContent(a: TreeItem[], b: TreeItem[]): boolean {
  const content = (tree: TreeItem[]): string =>
    JSON.stringify(tree.map((item) => [item.name, item.type, item.content]));
  return content(a) === content(b);
}

function writeTree(root: string, tree: TreeItem[], vault: Vault): void {
  for (const { name, type, content } of tree) {
    if (type === "folder") mkdirSync(join(root, name), OWNER_ONLY_FOLDER);
    else if (type === "link") symlinkSync(content, join(root, name));
    else writeSynced(join(root, name), NEW_FILE, vault.get(content));
  }
  // Children first, so that no folder is handed to its owner while we still work inside it.
  for (const { name, type, mode, uid, gid, mtimeMs, attributes } of tree.toReversed()) {
    const path = join(root, name);
    if (type === "folder") syncFolder(path);
    if (attributes) setAttributes(path, attributes);
    lutimesSync(path, new Date(), mtimeMs / 1000);
    if (type !== "link") chmodSync(path, mode);
    if (process.getuid?.() === 0 && (uid !== 0 || gid !== 0)) lchownSync(path, uid, gid);
  }
}

function removeTree(path: string): void {
  const status = statusOf(path);
  if (status?.isDirectory()) {
    if (~status.mode & OWNER_ONLY_FOLDER) chmodSync(path, OWNER_ONLY_FOLDER);
    for (const child of readdirSync(path)) removeTree(join(path, child));
  }
  rmSync(path, { recursive: true, force: true });
}

export const take: ChangeSteps<Move> = {
  stage(move, vault) {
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

  happened(move, vault) {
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
  stage(move, vault) {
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

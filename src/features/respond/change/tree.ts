import { chmodSync, lchownSync, lstatSync, lutimesSync, mkdirSync, readdirSync, readlinkSync } from "node:fs";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { MemsweepError } from "../../../core/errors.js";
import { NEW_FILE, OWNER_ONLY_FOLDER, statusOf, syncFolder } from "../../../state/files.js";
import { readBytes, writeSynced } from "../disk.js";
import type { TreeItem } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";
import { attributesOf, setAttributes } from "./attributes.js";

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

export function writeTree(root: string, tree: TreeItem[], vault: Vault): void {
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

export function removeTree(path: string): void {
  const status = statusOf(path);
  if (status?.isDirectory()) {
    if (~status.mode & OWNER_ONLY_FOLDER) chmodSync(path, OWNER_ONLY_FOLDER);
    for (const child of readdirSync(path)) removeTree(join(path, child));
  }
  rmSync(path, { recursive: true, force: true });
}

import { basename, dirname } from "node:path";
import { isUnder } from "../discover/scope.js";
import { diskTree, type Tree } from "../discover/tree.js";
import type { Snapshot } from "../git/snapshot.js";

type Type = NonNullable<ReturnType<Tree["typeOf"]>>;

/**
 * A commit or the index, laid over its work tree. Beyond the repository it is the disk.
 * `folders` exist even if git holds nothing in them.
 */
export function snapshotTree(snapshot: Snapshot, folders: string[] = []): Tree {
  const { root } = snapshot;
  const listings = new Map<string, Map<string, Type>>([[root, new Map()]]);
  const add = (path: string, type: Type): void => {
    if (path === root || listings.has(path)) return;
    add(dirname(path), "folder");
    listings.get(dirname(path))!.set(basename(path), type);
    if (type === "folder") listings.set(path, new Map());
  };
  for (const [path, { type }] of snapshot.entries) add(path, type === "submodule" ? "folder" : type);
  for (const folder of folders) if (isUnder(root, folder)) add(folder, "folder");
  listings.get(root)!.set(".git", "special");

  const holds = (path: string): boolean => path !== root && isUnder(root, path);
  return {
    typeOf: (path) => (holds(path) ? listings.get(dirname(path))?.get(basename(path)) : diskTree.typeOf(path)),
    list: (folder) =>
      isUnder(root, folder)
        ? Array.from(listings.get(folder) ?? [], ([name, type]) => ({ name, type }))
        : diskTree.list(folder),
    readLink: (path) => (holds(path) ? snapshot.read(path).toString() : diskTree.readLink(path)),
    read: (path) => (holds(path) ? snapshot.read(path) : diskTree.read(path)),
  };
}

import { basename, dirname } from "node:path";
import { discover } from "../discover/discover.js";
import { isUnder } from "../discover/scope.js";
import { diskTree, type EntryType, type Tree } from "../discover/tree.js";
import type { Discovery } from "../discover/types.js";
import type { Base } from "../git/base.js";
import { Snapshot } from "../git/snapshot.js";
import type { TrustContext } from "./context.js";

/**
 * A commit or the index, laid over its work tree. Beyond the repository it is the disk.
 * Those of `targets` that are folders on disk exist even if git holds nothing in them.
 */
export function snapshotTree(snapshot: Snapshot, targets: string[] = []): Tree {
  const { root } = snapshot;
  const listings = new Map<string, Map<string, EntryType>>([[root, new Map()]]);
  const add = (path: string, type: EntryType): void => {
    if (path === root || listings.has(path)) return;
    add(dirname(path), "folder");
    listings.get(dirname(path))!.set(basename(path), type);
    if (type === "folder") listings.set(path, new Map());
  };
  for (const [path, { type }] of snapshot.entries) add(path, type === "submodule" ? "folder" : type);
  for (const target of targets)
    if (isUnder(root, target) && diskTree.typeOf(target) === "folder") add(target, "folder");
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

/** Whether a file or folder is in the index, if that is given, or else in HEAD, and was not at the base. */
export function addedSince({ repository, before, head }: Base, index?: Snapshot): (path: string) => boolean {
  let old: Tree | undefined;
  let now: Tree | undefined;
  return (path) =>
    !(old ??= snapshotTree(before)).typeOf(path) &&
    !!(now ??= snapshotTree(index ?? Snapshot.ofCommit(repository, head))).typeOf(path);
}

/** What agents load in one state of a repository, which may lack some of the targets. */
export function discoverIn(
  tree: Tree,
  { targets, exclusions }: Pick<TrustContext, "targets" | "exclusions">,
  root: string,
): Discovery {
  return discover(
    targets.filter((target) => tree.typeOf(target)),
    root,
    tree,
    { leavesOut: exclusions?.leavesOut },
  );
}

// What is merged is the commits. A work tree can show less: it may be sparse, edited, or converted on checkout.
import { join } from "node:path";
import { diskTree, type Tree } from "../../discover/tree.js";
import type { Discovery } from "../../discover/types.js";
import { Snapshot } from "../../git/snapshot.js";
import type { Setting } from "../setting.js";
import { discoverIn, snapshotTree } from "../tree.js";
import { sameText } from "./culprits.js";

/** HEAD, to be judged beside the work tree. */
export interface Commits extends Discovery {
  setting: Setting;
  /** The paths that the commits add, edit or delete. */
  changed: Set<string>;
  /** The paths that a sparse checkout leaves out. Their absence from the work tree removes nothing. */
  leftOut: Set<string>;
}

function contentAt(tree: Tree, path: string): Buffer | undefined {
  try {
    const type = tree.typeOf(path);
    return type === "file" ? tree.read(path) : type === "link" ? Buffer.from(`link ${tree.readLink(path)}`) : undefined;
  } catch {
    return Buffer.from("unreadable");
  }
}

/** Nothing, without `--since`, or where the work tree shows all that the commits hold. */
export function commitsUnlikeWorkTree(setting: Setting): Commits | undefined {
  const { base } = setting;
  if (!base || base.staged) return undefined;
  const { repository, before } = base;
  const head = Snapshot.ofCommit(repository, base.head);
  const tree = snapshotTree(head, setting.targets);
  const discovery = discoverIn(tree, setting.targets, repository.root);
  const changed = new Set(before.changedIn(head));

  const rows = repository.run(["ls-files", "-t", "-z"]).split("\0");
  const leftOut = new Set(rows.flatMap((row) => (row.startsWith("S ") ? join(repository.root, row.slice(2)) : [])));
  const watched = new Set([...changed, ...discovery.files.flatMap(({ loadChain }) => loadChain)]);
  const isShown =
    leftOut.size === 0 && [...watched].every((path) => sameText(contentAt(tree, path), contentAt(diskTree, path)));
  return isShown ? undefined : { ...discovery, setting: { ...setting, tree }, changed, leftOut };
}

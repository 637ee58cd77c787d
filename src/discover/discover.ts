import { MemsweepError } from "../core/errors.js";
import { maskSecrets } from "../core/mask.js";
import { locateAll, search, type SearchOptions } from "./search.js";
import { diskTree, type Tree } from "./tree.js";
import type { Discovery } from "./types.js";

/** Finds what agents would load from these files and folders. A link that is named outright is followed. */
export function discover(
  paths: string[],
  cwd: string,
  tree: Tree = diskTree,
  options: Pick<SearchOptions, "references" | "leavesOut"> = {},
): Discovery {
  const targets = locateAll(paths, cwd, tree);
  for (const [index, target] of targets.entries()) {
    if (target.type === "missing") throw new MemsweepError(`${paths[index]}: no such file or folder`);
    if (target.type === "failed") throw new MemsweepError(`${paths[index]}: ${target.cause.reason}`);
  }
  return search(targets, tree, { ...options, mask: maskSecrets });
}

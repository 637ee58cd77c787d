import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { classify, globsFor, merge, nodesAt } from "./classify.js";
import { Collector } from "./collector.js";
import type { ReferenceFinder } from "./references/find.js";
import { Follower } from "./references/follow.js";
import { type Bounds, isUnder, NOT_A_FILE, ReadScope, type Resolved, workTreeOf } from "./scope.js";
import { skillAround } from "./skills.js";
import { diskTree, type Tree } from "./tree.js";
import type { Discovery } from "./types.js";
import { Walker, type WalkStep } from "./walk.js";

type NamedPath = Resolved & { seenAs: string };

export interface SearchOptions extends Pick<Bounds, "skipsLibraries" | "leavesOut"> {
  /** Hides secrets in a remote address. It is passed in because it would double the code that the hook loads. */
  mask(address: string): string;
  references?: ReferenceFinder;
  /** Follow references anywhere in this folder, but enter only the folders that they or an agent's globs lead into. */
  project?: string;
}

export function locateAll(paths: string[], cwd: string, tree: Tree): NamedPath[] {
  const unbounded = new ReadScope(tree, { roots: [], home: cwd });
  return paths.map((given) => resolve(cwd, given)).map((seenAs) => ({ ...unbounded.resolve(cwd, seenAs), seenAs }));
}

export function search(targets: NamedPath[], tree: Tree, options: SearchOptions): Discovery {
  const { mask, references, project, skipsLibraries, leavesOut } = options;
  const roots = targets.map(({ type, path }) => {
    if (project && (type === "failed" || isUnder(project, path))) return project;
    // A named file may refer to anything in its repository.
    return type === "folder" ? path : (workTreeOf(dirname(path), tree) ?? dirname(path));
  });
  const bounds = { roots: roots.concat(project ?? []), home: homedir(), skipsLibraries, leavesOut };
  const found = new Collector(new ReadScope(tree, bounds), references);
  const folders: WalkStep[] = [];
  for (const [index, target] of targets.entries()) {
    const { path, seenAs } = target;
    const names = [...new Set([seenAs, path])];
    if (target.type === "file") {
      const match = merge(names.flatMap((name) => classify(name) ?? [])) ?? { kind: "named", agents: [] };
      const skill = skillAround(path, tree, roots[index]);
      found.add({ path, ...match, loadChain: names, ...(skill && { skill }) }, "named");
    } else if (target.type === "folder") {
      const nodes = names.flatMap((name) => nodesAt(name, globsFor(tree)));
      folders.push({ path, seenAs: path, nodes, guided: project ? "below" : undefined });
    } else {
      found.skip(seenAs, target.type === "failed" ? target.cause : NOT_A_FILE);
    }
  }
  return collect(found, folders, mask);
}

/** What a scan of the project would find through those of the paths that exist. Remote addresses are left unmasked. */
export function discoverFrom(
  paths: string[],
  project: string,
  tree: Tree = diskTree,
  options: Pick<SearchOptions, "references" | "skipsLibraries"> = {},
): Discovery {
  const targets = locateAll(paths, project, tree).filter(({ type }) => type !== "missing");
  return search(targets, tree, { ...options, project, mask: String });
}

/** Walks the folders, then follows the references in all that has been found. */
export function collect(found: Collector, folders: WalkStep[], mask: SearchOptions["mask"]): Discovery {
  const walker = new Walker(found);
  walker.walk(folders);
  new Follower(found, walker, mask).followAll();
  return found.result();
}

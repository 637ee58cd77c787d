import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { MemsweepError } from "../core/errors.js";
import { classify, globsFor, merge, nodesAt } from "./classify.js";
import { Collector } from "./collector.js";
import type { ReferenceFinder } from "./references/find.js";
import { Follower } from "./references/follow.js";
import { childPath, foldersUpFrom, NOT_A_FILE, type Resolved, Scope } from "./scope.js";
import { skillAround } from "./skills.js";
import { diskTree, type Tree } from "./tree.js";
import type { Discovery } from "./types.js";
import { Walker } from "./walk.js";

/** A named file may refer to anything in its repository. */
function rootFor(tree: Tree, { type, path }: Resolved): string {
  if (type === "folder") return path;
  return [...foldersUpFrom(dirname(path))].find((folder) => tree.typeOf(childPath(folder, ".git"))) ?? dirname(path);
}

/** Finds what agents would load from these files and folders. A link that is named outright is followed. */
export function discover(paths: string[], cwd: string, tree: Tree = diskTree, references?: ReferenceFinder): Discovery {
  const home = homedir();
  const unbounded = new Scope(tree, { roots: [], home });
  const targets = paths.map((given) => {
    const seenAs = resolve(cwd, given);
    const real = unbounded.resolve(cwd, seenAs);
    if (real.type === "missing") throw new MemsweepError(`${given}: no such file or folder`);
    if (real.type === "failed") throw new MemsweepError(`${given}: ${real.cause.reason}`);
    return { ...real, seenAs, root: rootFor(tree, real) };
  });

  const found = new Collector(new Scope(tree, { roots: targets.map(({ root }) => root), home }), references);
  for (const { type, path, seenAs, root } of targets) {
    if (type === "special") found.skip(seenAs, NOT_A_FILE);
    if (type !== "file") continue;
    const match = merge([seenAs, path].flatMap((name) => classify(name) ?? [])) ?? { kind: "named", agents: [] };
    const skill = skillAround(path, tree, root);
    found.add({ path, ...match, loadChain: [...new Set([seenAs, path])], ...(skill && { skill }) }, "named");
  }
  const walker = new Walker(found);
  const folders = targets.filter(({ type }) => type === "folder");
  walker.walk(
    folders.map(({ path, seenAs }) => ({
      path,
      seenAs: path,
      nodes: [seenAs, path].flatMap((name) => nodesAt(name, globsFor(tree))),
    })),
  );
  new Follower(found, walker).followAll();
  return found.result();
}

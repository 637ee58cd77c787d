import { basename, dirname, relative, sep } from "node:path";
import { MemsweepError } from "../core/errors.js";
import { maskSecrets } from "../core/mask.js";
import { classify, globsFor, nodesAt } from "./classify.js";
import { Collector } from "./collector.js";
import { collect } from "./search.js";
import { type ExternalPath, externalPaths } from "./elsewhere.js";
import { PatternNode } from "./pattern-tree.js";
import { fold } from "./patterns.js";
import { type Bounds, isUnder, NOT_A_FILE, ReadScope } from "./scope.js";
import { diskTree, type Tree } from "./tree.js";
import type { AgentFile, Discovery } from "./types.js";
import type { WalkStep } from "./walk.js";

const HOME_ON_ITS_MACHINE = /^(?:(?:[a-z]:)?[\\/](?:home|Users)[\\/]([^\\/]+)|\/(root))(?=$|[\\/])/i;

/** In a copy of Kim's home, `/Users/kim/x` means the copy's `x`. A renamed copy could have been anyone's. */
function relocatorFor(home: string): Bounds["relocate"] {
  const keepsItsName = /^(?:home|Users)$/i.test(basename(dirname(home)));
  return (path) => {
    const [prefix, user, root] = HOME_ON_ITS_MACHINE.exec(path) ?? [];
    if (!prefix || isUnder(home, path) || (keepsItsName && fold(user ?? root!) !== fold(basename(home)))) return path;
    // On this machine's own disk, the path means what it says.
    return isUnder(prefix, home) ? path : home + path.slice(prefix.length);
  };
}

/** Many agents can load a CLAUDE.md, but the one in `~/.claude` shows only that Claude Code is there. */
function ownerOf(pathInHome: string): string | undefined {
  let nodes = [globsFor().anywhere];
  let owner: string | undefined;
  for (const name of pathInHome.split(/[\\/]/)) {
    nodes = PatternNode.step(nodes, fold(name));
    owner = nodes[0]?.owner ?? owner;
  }
  return owner;
}

function withOwner(file: AgentFile, places: ExternalPath[]): AgentFile {
  const first = file.loadChain[0]!;
  const place = places.findLast(({ path }) => isUnder(path, first));
  const owner = place && ownerOf([place.standsFor, relative(place.path, first)].filter(Boolean).join(sep));
  return owner && file.kind !== "store" ? { ...file, agents: [owner] } : file;
}

function realFolder(given: string, cwd: string, tree: Tree): string {
  const folder = new ReadScope(tree, { roots: [], home: cwd }).resolve(cwd, given);
  if (folder.type === "failed") throw new MemsweepError(`${given}: ${folder.cause.reason}`);
  if (folder.type === "folder" && given) return folder.path;
  throw new MemsweepError(
    `${given || '""'}: ${folder.type === "missing" || !given ? "no such folder" : "not a folder"}`,
  );
}

/**
 * Finds the user-level files of every agent in a home folder, entering only folders that an agent's globs lead into.
 * With `env`, the home is live: its override variables and the system folders count too. Without, nothing beyond the
 * home is looked at.
 */
export function discoverHome(given: string, cwd: string, env?: NodeJS.ProcessEnv, tree: Tree = diskTree): Discovery {
  const home = realFolder(given, cwd, tree);
  const machine = new ReadScope(tree, { roots: [], home });
  const places = (env ? externalPaths(home, env) : []).map((place) => ({
    ...place,
    real: machine.resolve(cwd, place.path),
  }));
  const present = places
    .filter(({ real }) => real.type === "file" || real.type === "folder")
    .map((place) => ({ ...place, path: place.real.path }));
  const roots = [home, ...present.map(({ path }) => path)];
  const sealed = !env && { sealed: true, relocate: relocatorFor(home) };
  const found = new Collector(new ReadScope(tree, { roots, home, ...sealed }));

  for (const { path, real } of places) {
    if (real.type === "failed") found.skip(path, real.cause);
    if (real.type === "special" && path !== "/dev/null") found.skip(path, NOT_A_FILE);
  }
  const starts: WalkStep[] = [{ path: home, seenAs: home, nodes: [], guided: "home" }];
  for (const { path, standsFor, real, agent } of present) {
    if (real.type === "folder") starts.push({ path, seenAs: path, nodes: nodesAt(standsFor), guided: "below" });
    else if (agent)
      found.add({ path, kind: classify(standsFor)?.kind ?? "reference", agents: [agent], loadChain: [path] }, "loaded");
  }
  if (env?.OPENCODE_CONFIG_CONTENT)
    found.skip("$OPENCODE_CONFIG_CONTENT", { code: "unsupported", reason: "settings held in a variable are not read" });

  const { files, skipped, notes } = collect(found, starts, maskSecrets);
  const owners = [{ path: home, standsFor: "" }, ...present];
  return { files: files.map((file) => withOwner(file, owners)), skipped, notes };
}

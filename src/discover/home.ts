import { homedir } from "node:os";
import { basename, delimiter, dirname, join, relative, resolve, sep } from "node:path";
import { uniqBy } from "es-toolkit";
import { MemsweepError } from "../core/errors.js";
import { maskSecrets } from "../core/mask.js";
import { AGENTS } from "./agents/index.js";
import { classify, globsFor, nodesAt } from "./classify.js";
import { byPath, Collector } from "./collector.js";
import { PatternNode } from "./pattern-tree.js";
import { fold } from "./patterns.js";
import { type Bounds, isUnder, NOT_A_FILE, ReadScope } from "./scope.js";
import { collect } from "./search.js";
import { diskTree, type Tree } from "./tree.js";
import type { AgentFile, Discovery } from "./types.js";
import type { WalkStep } from "./walk.js";

/** A path on the live machine that agents treat as `standsFor` in the home folder. */
interface ExternalPath {
  path: string;
  standsFor: string;
  agent?: string;
}

const SYSTEM_WIDE: Record<string, string[]> = {
  ".config": ["$XDG_CONFIG_HOME"],
  ".local/share": ["$XDG_DATA_HOME"],
  "AppData/Roaming": ["$APPDATA"],
  "AppData/Local": ["$LOCALAPPDATA"],
};

const LIVE_MEMORIES =
  "This is only mem0's log. Its live memories, by default in /tmp/qdrant or /tmp/faiss, were not looked for, as --home reads nothing outside the home. Scan that folder too.";

function expand(place: string, home: string, env: NodeJS.ProcessEnv): string[] {
  const [, variable, rest] = /^\$(\w+)(.*)$/.exec(place) ?? [];
  if (!variable) return [place];
  const value = env[variable] ?? "";
  // Some variables hold a list, and a single path may itself hold a separator.
  const values = new Set([value, ...value.split(delimiter), ...value.split(",")].filter(Boolean));
  return [...values].map((path) => resolve(path.replace(/^~(?=$|[\\/])/, () => home) + rest));
}

/** The system folders and the paths in override variables, whether or not they exist. */
function externalPaths(home: string, env: NodeJS.ProcessEnv): ExternalPath[] {
  return [{ id: undefined, elsewhere: SYSTEM_WIDE }, ...AGENTS].flatMap(({ id, elsewhere = {} }) =>
    Object.entries(elsewhere).flatMap(([standsFor, places]) =>
      places.flatMap((place) => expand(place, home, env)).map((path) => ({ path, standsFor, agent: id })),
    ),
  );
}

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
  const { anywhere } = globsFor();
  let nodes = [anywhere];
  let owner: string | undefined;
  for (const name of pathInHome.split(/[\\/]/)) {
    const reached = PatternNode.step(nodes, fold(name));
    const known = reached.filter(({ isGuess }) => !isGuess);
    // In an unknown program's folder, only the names below can tell.
    if (known.length === 0 && reached.length > 0) [nodes, owner] = [[anywhere], undefined];
    else [nodes, owner] = [known, known[0]?.owner ?? owner];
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
export function discoverHome(
  given: string,
  cwd: string,
  env?: NodeJS.ProcessEnv,
  tree: Tree = diskTree,
  leavesOut?: Bounds["leavesOut"],
): Discovery {
  const home = realFolder(given, cwd, tree);
  const machine = new ReadScope(tree, { roots: [], home });
  // Anyone's program may write to mem0's folders in /tmp, so they count only for a user who has run mem0.
  const usesMem0 = !!env?.MEM0_DIR || machine.resolve(home, ".mem0").type === "folder";
  const isOwn = ({ agent }: ExternalPath): boolean => agent !== "mem0" || usesMem0;
  const external = env ? externalPaths(home, env).filter(isOwn) : [];
  const places = external.map((place) => ({ ...place, real: machine.resolve(cwd, place.path) }));
  const present = places
    .filter(({ real }) => real.type === "file" || real.type === "folder")
    .map((place) => ({ ...place, path: place.real.path }));
  const roots = [home, ...present.map(({ path }) => path)];
  const sealed = !env && { sealed: true, relocate: relocatorFor(home) };
  const found = new Collector(new ReadScope(tree, { roots, home, leavesOut, ...sealed }));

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

  const history = join(home, ".mem0", "history.db");
  if (!env && machine.resolve(home, history).type === "file") found.note(history, LIVE_MEMORIES);

  const { files, skipped, notes } = collect(found, starts, maskSecrets);
  const owners = [{ path: home, standsFor: "" }, ...present];
  return { files: files.map((file) => withOwner(file, owners)), skipped, notes };
}

const EMPTY_HOME =
  "no agent files found, so this may be the wrong folder or an empty mount. Name the home folder itself, which holds .claude, .codex or the like";

const distinct = <T>(items: T[]): T[] => uniqBy(items, (item) => JSON.stringify(item));

/** Each named home is searched on its own, so that a link in one cannot lead into another. None means this user's. */
export function discoverHomes(homes: string[], cwd: string, leavesOut?: Bounds["leavesOut"]): Discovery {
  if (homes.length === 0) return discoverHome(homedir(), cwd, process.env, diskTree, leavesOut);
  const parts = homes.map((home) => {
    const found = discoverHome(home, cwd, undefined, diskTree, leavesOut);
    if (found.files.length + found.skipped.length > 0) return found;
    return { ...found, skipped: [{ path: resolve(cwd, home), code: "missing", reason: EMPTY_HOME }] };
  });
  const files = new Map(parts.flatMap((part) => part.files).map((file) => [file.path, file]));
  return {
    files: [...files.values()].sort(byPath),
    skipped: distinct(parts.flatMap((part) => part.skipped)),
    notes: distinct(parts.flatMap((part) => part.notes)),
  };
}

// Where discovery starts in a project. Only names are looked at, and only folders that have changed are listed again.
import { homedir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../core/paths.js";
import { AGENTS } from "../../discover/agents/index.js";
import type { Agent } from "../../discover/agents/types.js";
import { expandBraces, fold } from "../../discover/patterns.js";
import { childPath, foldersUpFrom, isUnder } from "../../discover/scope.js";
import { diskTree, type FolderEntry } from "../../discover/tree.js";
import { load, slotFor, stampOf, storeIfPossible } from "./cache.js";
import { claudeFolder, landingOf } from "./places.js";

const IN_ANY_FOLDER = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "GEMINI.md", ".claude/CLAUDE.md"];
const IN_THE_PROJECT = [...IN_ANY_FOLDER, ".mcp.json", ".claude"];
const NOT_ENTERED = /^(?:\.git|node_modules|site-packages|\.?venv|__pycache__)$/;
/** Each costs a system call after every command. Those nearest to the top come first. */
const MOST_FOLDERS = 2000;
/** Before a write, the others are taken to be as the last command left them. */
const ALWAYS_CHECKED = 100;

/** True of a link that leads nowhere yet, too. */
function hasEntry(path: string): boolean {
  try {
    return !!diskTree.typeOf(path);
  } catch {
    return false;
  }
}

/** The names with which an agent's globs for a project start. */
export const firstNamesOf = ({ project = {} }: Agent): string[] =>
  Object.entries(project)
    .flatMap(([kind, globs = []]) => (kind === "store" ? [] : globs.flatMap(expandBraces)))
    .map((glob) => glob.split("/")[0]!);

/** Where an agent looks when it works in a folder. The user's own folder is left out, since it serves all projects. */
export function entryPoints(folder: string, project: string, names = IN_THE_PROJECT): string[] {
  return [...foldersUpFrom(folder)]
    .flatMap((above) => (isUnder(project, above) ? names : IN_ANY_FOLDER).map((name) => join(above, name)))
    .filter(hasEntry)
    .filter((path) => !path.endsWith(".claude") || landingOf(path) !== landingOf(claudeFolder()));
}

/** An entry point with no name is the folder itself. */
type Folder = [stamp: string | null, entryPoints: string[], subfolders: string[]];

let agentNames: Set<string> | undefined;
const MARKERS = new Set(AGENTS.flatMap(({ beside }) => beside?.markers ?? []));

function lookInto(folder: string, stamp: string | null): Folder {
  agentNames ??= new Set(AGENTS.flatMap(firstNamesOf).map(fold));
  let entries: FolderEntry[] = [];
  try {
    entries = diskTree.list(folder);
  } catch {
    // No agent can load anything from it either.
  }
  const isAgents = (name: string): boolean => agentNames!.has(fold(name));
  const isEntered = (name: string): boolean => !NOT_ENTERED.test(name) && !(name.startsWith(".") && isAgents(name));
  const names = entries.map(({ name }) => name);
  // As in `skillAround`, a whole repository is not taken for a skill.
  const isSkill = !names.includes(".git") && names.some((name) => fold(name) === "skill.md");
  const isPlugin = names.some((name) => MARKERS.has(fold(name)));
  const subfolders = entries.flatMap(({ name, type }) => (type === "folder" && isEntered(name) ? name : []));
  return [stamp, [...names.filter(isAgents), ...(isSkill || isPlugin ? [""] : [])], subfolders];
}

/** Every agent's files and folders, at any depth. A home folder is no project, and is not searched. */
export function entryPointsBelow(project: string, checksAll: boolean): string[] {
  const file = slotFor("folders", project, project);
  const key = `${stampOf(packagePath("dist", "cli.js"))} ${project}`;
  const stored = load<{ key: string; folders: Record<string, Folder> }>(file);
  const known = stored?.key === key ? stored.folders : {};
  const folders: Record<string, Folder> = {};
  const found: string[] = [];
  let isStale = false;
  const queue = isUnder(project, landingOf(homedir())) ? [] : [project];
  for (const [at, folder] of queue.entries()) {
    const stamp = (!checksAll && at >= ALWAYS_CHECKED && known[folder]?.[0]) || (stampOf(folder, true) ?? null);
    const isKnown = !!stamp && known[folder]?.[0] === stamp;
    isStale ||= !isKnown && !!stamp;
    const [, names, subfolders] = (folders[folder] = isKnown ? known[folder]! : lookInto(folder, stamp));
    for (const name of names) found.push(join(folder, name));
    for (const name of subfolders.slice(0, MOST_FOLDERS - queue.length)) queue.push(childPath(folder, name));
  }
  if (isStale) storeIfPossible(file, { key, folders });
  return found;
}

import { dirname, isAbsolute, sep } from "node:path";
import { unescape } from "node:querystring";
import { CONFIG } from "../content.js";
import { isUnder, type ReadScope, type Resolved } from "../scope.js";
import type { AgentFile } from "../types.js";

export const HOME = /^(?:~|\$HOME|\$\{(?:HOME|userHome)\}|%USERPROFILE%|\$env:USERPROFILE)(?=\/|$)/i;
/** `$CLAUDE_PROJECT_DIR`, `${CLAUDE_PLUGIN_ROOT}`, `{baseDir}` and their like all stand for one of the bases. */
export const VARIABLE = /^(?:\$\w+|\$?\{[^}/]+\}|%\w+%)\//;

function repositoryOf(path: string, scope: ReadScope): string | undefined {
  for (let folder = dirname(path); folder !== dirname(folder) && scope.rootOf(folder); folder = dirname(folder)) {
    if (scope.mayHold(folder, ".git")) return folder;
  }
  return undefined;
}

/** The folders that a relative path may start from: the file's own, its skill's, its project's and the scan's. */
export function basesOf(file: AgentFile, scope: ReadScope): string[] {
  const first = file.loadChain[0]!;
  const bases = [dirname(file.path), file.skill, dirname(first)];
  // Settings speak of their own project, but prose anywhere in a repository may speak from its top.
  if (!CONFIG.test(file.path)) bases.push(repositoryOf(file.path, scope), scope.rootOf(file.path));
  const dotFolder = dirname(first).lastIndexOf(`${sep}.`);
  if (dotFolder >= 0) bases.push(first.slice(0, dotFolder + 1));
  // A plugin's hooks, commands and manifest lie one level below its root.
  if (["hook", "command", "subagent"].includes(file.kind) || dirname(file.path).endsWith("-plugin"))
    bases.push(dirname(dirname(file.path)));
  return [...new Set(bases.flatMap((base) => (base ? (scope.realFolder(base) ?? []) : [])))];
}

/** A quick test, for the many guesses that name nothing. */
export function mayExist(target: string, bases: string[], scope: ReadScope): boolean {
  const first = /^\w[^/\\*?%${<[:]*(?=\/|$)/.exec(target)?.[0];
  return first === undefined || bases.some((base) => scope.mayHold(base, first));
}

/** Every place that the text may mean, so that a decoy in one base cannot shadow a payload in another. */
export function locate(target: string, bases: string[], scope: ReadScope): Resolved[] {
  const written = target.replaceAll("\\ ", " ").replaceAll("\\", "/");
  const spellings = written.includes("%") ? [written, unescape(written)] : [written];
  return spellings.flatMap((spelling) => {
    const { home, relocate } = scope.bounds;
    if (HOME.test(spelling)) return [scope.resolve(home, home + spelling.replace(HOME, ""))];
    const path = relocate?.(spelling) ?? spelling.replace(VARIABLE, "");
    const fromBases = bases.map((base) => scope.resolve(base, path.replace(VARIABLE, "").replace(/^\/+/, "")));
    // In a Markdown link, a leading slash means the project's root.
    return isAbsolute(path)
      ? [scope.resolve(home, path), ...fromBases.filter(({ type }) => type === "file")]
      : fromBases;
  });
}

const WILDCARD = /\$\{[^{}/]{1,80}\}|\$\w{1,80}|\{[^{}/]{1,200}\}|<[\w-]{1,80}>|\[[^[\]/]{1,80}\]|\?/g;

/** Parts a path before its first name with a wildcard. Whatever stands for some text becomes `*`, which matches more. */
export function splitGlob(target: string): { folder: string; glob?: string } {
  const start = (HOME.exec(target) ?? VARIABLE.exec(target))?.[0] ?? "";
  const rest = target.slice(start.length).replace(WILDCARD, "*").replace(/[{}]/g, "*");
  if (!rest.includes("*")) return { folder: target };
  const cut = rest.lastIndexOf("/", rest.indexOf("*")) + 1;
  return { folder: start + rest.slice(0, cut), glob: rest.slice(cut) };
}

/** The file that a reference leads to, which belongs to the same skill if it lies in it. */
export function reachedFrom(from: AgentFile, path: string, kind: AgentFile["kind"]): AgentFile {
  const skill = from.skill && isUnder(from.skill, path) && { skill: from.skill };
  return { path, kind, agents: from.agents, loadChain: [...from.loadChain, path], ...skill };
}

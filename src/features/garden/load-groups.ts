import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { append, getOrSet, groupBy } from "../../core/collections.js";
import { findWorkTree } from "../../git/repository.js";
import type { Rule } from "./rules.js";
import type { Page } from "./types.js";

/** Only so many holders of a key are looked at, which keeps the time linear. A true match shares a rare key too. */
const MOST_HOLDERS = 24;

/** The page's project and the folders above it, up to the top of its repository. An installed package is a project apart. */
function foldersAbove(project: string): string[] {
  const top = findWorkTree(project);
  const folders = [project];
  const isTop = (folder: string): boolean =>
    [top, dirname(folder)].includes(folder) || basename(folder) === "node_modules";
  for (let folder = project; !isTop(folder);) folders.push((folder = dirname(folder)));
  return folders;
}

/** Pages on one shelf load together. A page also loads with the shelves that it `sees`. */
function shelvesOf({ load, project, agents, globs, file }: Page): { on: string[]; sees: string[] } {
  const starting = (folder: string): string[] => agents.map((agent) => `${folder}\0${agent}`);
  const on = [file.path];
  if (load === "start") on.push(...starting(project));
  if (load === "match") on.push(...starting(project).map((shelf) => `${shelf}\0${globs}`));
  if (file.kind === "skill" && file.skill) on.push(file.skill);
  return { on, sees: [...on, ...[...foldersAbove(project), homedir()].flatMap(starting), file.skill ?? file.path] };
}

const rank = ({ load, file }: Page): number => (load === "start" ? 0 : file.kind === "skill-resource" ? 2 : 1);

const depth = ({ project }: Page): number => (project === homedir() ? 0 : project.length);

const isMain = ({ file }: Page): boolean => file.kind === "instructions";

/** What loads first and most widely comes first, so that it is the copy to keep. */
export const inLoadOrder = (pages: Page[]): Page[] =>
  pages.toSorted((a, b) => rank(a) - rank(b) || depth(a) - depth(b) || Number(isMain(b)) - Number(isMain(a)));

/**
 * Gives each rule with the earlier ones that load together with it and share a key.
 * The rules must come page by page, in load order.
 */
export function* meetings(rules: Rule[], keysOf: (rule: Rule) => Iterable<string>): Generator<[Rule, Rule[]]> {
  const shelves = new Map<string, Map<string, Rule[]>>();
  for (const [page, own] of groupBy(rules, ({ page }) => page)) {
    const names = shelvesOf(page);
    const on = names.on.map((name) => getOrSet(shelves, name, () => new Map<string, Rule[]>()));
    const sees = [...new Set(names.sees)].flatMap((name) => shelves.get(name) ?? []);
    for (const rule of own) {
      const keys = [...keysOf(rule)];
      const others = new Set<Rule>();
      for (const shelf of sees) for (const key of keys) for (const other of shelf.get(key) ?? []) others.add(other);
      yield [rule, [...others].filter((other) => other.block !== rule.block)];
      for (const shelf of on)
        for (const key of keys) if ((shelf.get(key)?.length ?? 0) < MOST_HOLDERS) append(shelf, key, rule);
    }
  }
}

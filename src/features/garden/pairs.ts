import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { append, getOrSet, groupBy } from "../../core/collections.js";
import type { ModelLoader } from "../../detect/similarity/loader.js";
import { cosineOf } from "../../detect/similarity/vectors.js";
import { findWorkTree } from "../../git/repository.js";
import { isMostlyLatin } from "../../text/scripts.js";
import { overlap } from "../../text/sets.js";
import { labelOf, type StatedRule } from "./rules.js";
import type { Page } from "./types.js";
import { NAMES_A_CASE } from "./words/language.js";

/** Only so many rules are kept under one key, which keeps the time linear. A true match shares a rare key too. */
const MOST_PER_KEY = 24;
const MOST_NEIGHBOURS = 4;

export interface NearbyRule {
  other: StatedRule;
  /** The share of words in common. */
  score: number;
}

export type Neighbourhood = [rule: StatedRule, nearest: NearbyRule[]];

/** The page's project and the folders above it, up to the top of its repository. An installed package is a project apart. */
function foldersAbove(project: string): string[] {
  const top = findWorkTree(project);
  const folders = [project];
  const isTop = (folder: string): boolean =>
    [top, dirname(folder)].includes(folder) || basename(folder) === "node_modules";
  for (let folder = project; !isTop(folder);) folders.push((folder = dirname(folder)));
  return folders;
}

/** A load group is a set of pages that load together. A page also loads with wider groups, such as its parent's. */
function loadGroupsOf({ load, project, agents, globs, file }: Page): { memberOf: string[]; loadsWith: string[] } {
  const starting = (folder: string): string[] => agents.map((agent) => `${folder}\0${agent}`);
  const memberOf = [file.path];
  if (load === "start") memberOf.push(...starting(project));
  if (load === "match") memberOf.push(...starting(project).map((group) => `${group}\0${globs}`));
  if (file.kind === "skill" && file.skill) memberOf.push(file.skill);
  return {
    memberOf,
    loadsWith: [...memberOf, ...[...foldersAbove(project), homedir()].flatMap(starting), file.skill ?? file.path],
  };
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
export function* candidatePairs(
  rules: StatedRule[],
  keysOf: (rule: StatedRule) => Iterable<string>,
): Generator<[StatedRule, StatedRule[]]> {
  const groups = new Map<string, Map<string, StatedRule[]>>();
  for (const [page, own] of groupBy(rules, ({ page }) => page)) {
    const names = loadGroupsOf(page);
    const memberOf = names.memberOf.map((name) => getOrSet(groups, name, () => new Map<string, StatedRule[]>()));
    const loadsWith = [...new Set(names.loadsWith)].flatMap((name) => groups.get(name) ?? []);
    for (const rule of own) {
      const keys = [...keysOf(rule)];
      const others = new Set<StatedRule>();
      for (const group of loadsWith)
        for (const key of keys) for (const other of group.get(key) ?? []) others.add(other);
      yield [rule, [...others].filter((other) => other.block !== rule.block)];
      for (const group of memberOf)
        for (const key of keys) if ((group.get(key)?.length ?? 0) < MOST_PER_KEY) append(group, key, rule);
    }
  }
}

/** Each rule with the few earlier ones that load with it and are closest in wording. */
export function* neighbourhoods(rules: StatedRule[]): Generator<Neighbourhood> {
  const keysOf = ({ terms }: StatedRule): string[] => [...terms, [...terms].sort().join(" ")];
  for (const [rule, others] of candidatePairs(rules, keysOf)) {
    const near = others.map((other) => ({ other, score: overlap(rule.terms, other.terms) }));
    yield [rule, near.sort((first, second) => second.score - first.score).slice(0, MOST_NEIGHBOURS)];
  }
}

/** Sibling sections or lists that each treat one case: "Python" and "Go", "Mode A" and "Mode B". */
export function areSeparateCases(first: StatedRule, second: StatedRule): boolean {
  const casesOf = ({ block }: StatedRule): string =>
    [...block.headings, block.leadIn && labelOf(block)]
      .filter((label) => NAMES_A_CASE.test(label.toLowerCase()))
      .join("\n");
  return casesOf(first) !== casesOf(second);
}

export const quote = ({ sentence }: StatedRule): string => `"${sentence}"`;

/** 0 where the model is off, missing, or does not know the script. It is fetched only once two rules need it. */
export async function cosineBetween(first: string, second: string, model: ModelLoader): Promise<number> {
  const embed = isMostlyLatin(first) && isMostlyLatin(second) && (await model.embedder());
  return embed ? cosineOf(await embed(first), await embed(second)) : 0;
}

import { basename, dirname } from "node:path";
import { getOrSet } from "../../../core/collections.js";
import { reportPath } from "../../../core/paths.js";
import type { Note } from "../../../core/report.js";
import { classify } from "../../../discover/classify.js";
import { basesOf, locate } from "../../../discover/references/locate.js";
import { isUnder, type ReadScope } from "../../../discover/scope.js";
import { findWorkTree } from "../../../git/repository.js";
import { isAwayFromProject } from "../loading.js";
import type { GardenItem, Page } from "../types.js";
import { SKILL_PART, USUAL_FOLDER } from "../words/stale.js";
import { Checkout } from "./checkout.js";
import { type Mention, mentionsIn } from "./mentions.js";

const NOUNS = { import: "Imports a file", link: "Links to a file", run: "Runs a script", path: "Names a path" };
const TASK_HOMES = { npm: "package.json", make: "Makefile", just: "justfile" };

interface PageContext {
  page: Page;
  checkout: Checkout;
  scope: ReadScope;
  bases: string[];
  isRepository: boolean;
}

/** Skills, commands and subagents get copied between projects, so only the paths of their own files can be checked. */
const isPortable = ({ file }: Page): boolean => !!file.skill || ["command", "subagent"].includes(file.kind);

function isMissing(mention: Mention, { page, checkout, scope, bases, isRepository }: PageContext): boolean {
  const { name, how } = mention;
  if (how === "task") return !isPortable(page) && checkout.tasksOf(mention.runner, page.project)?.has(name) === false;
  const places = locate(name, bases, scope);
  if (places.some(({ type, outside }) => type !== "missing" && !outside) || places[0]?.outside) return false;
  if (checkout.isIgnored(name) || (how !== "import" && how !== "link" && checkout.hasEnding(name))) return false;
  const hasFolder = (folder: string, among: string[]): boolean =>
    folder !== "." && locate(folder, among, scope).some(({ type, outside }) => type === "folder" && !outside);
  if (isPortable(page)) {
    const own = page.file.skill ? [page.file.skill] : [];
    if (checkout.hasEnding(name)) return false;
    return (
      (how === "link" && own.length > 0 && SKILL_PART.test(name)) ||
      hasFolder(dirname(name), name.startsWith("..") ? [] : own)
    );
  }
  if (how === "import" || page.blocks[0]?.form === "command") return true;
  // A package or an export may lack whole folders. A repository has them all.
  const first = name.replace(/^\.\//, "").split("/")[0]!;
  if (isRepository) return how !== "path" || USUAL_FOLDER.test(name) || hasFolder(first, bases);
  if (checkout.isTrimmed()) return hasFolder(dirname(name), bases);
  return hasFolder(first, bases) || (how !== "path" && dirname(name) === ".");
}

function describe(mention: Mention, { checkout }: PageContext): Pick<GardenItem, "summary" | "evidence" | "remedy"> {
  const { name, how } = mention;
  const evidence = (explanation: string): GardenItem["evidence"] => ({ detector: "reference", rule: how, explanation });
  if (how === "task") {
    return {
      summary: `Runs a script that does not exist: ${name}.`,
      evidence: evidence(`No ${TASK_HOMES[mention.runner]} in the project defines ${name}.`),
      remedy: "Name the script that does this now, or delete the instruction.",
    };
  }
  const namesakes = checkout.named(basename(name));
  const guess = namesakes.length === 1 ? ` It may now be ${reportPath(checkout.top, namesakes[0]!)}.` : "";
  return {
    summary: `${NOUNS[how]} that does not exist: ${name}.`,
    evidence: evidence(`${name} is found neither from this file's folder nor from the project's.`),
    remedy: `Correct the path, or delete what refers to it.${guess}`,
  };
}

/** Paths, imports and scripts that are gone. A page is checked only if its project's files are present. */
export function missingThings(pages: Page[], scope: ReadScope): { items: GardenItem[]; notes: Note[] } {
  const read = new Set(pages.map(({ file }) => file.path));
  const isAgents = (path: string): boolean => read.has(path) || !!classify(path) || basename(path) === ".DS_Store";
  const projects = new Set(pages.map(({ project }) => project));
  const checkouts = new Map<string, Checkout>();
  const items: GardenItem[] = [];
  const notes: Note[] = [];
  for (const page of pages) {
    const mentions = page.blocks.flatMap((block) => mentionsIn(block).map((mention) => ({ block, mention })));
    if (mentions.length === 0) continue;
    const repository = findWorkTree(page.project);
    let top = page.project;
    for (let folder = top; scope.rootOf(folder) && folder !== dirname(folder); folder = dirname(folder)) {
      if (projects.has(folder) || folder === repository) top = folder;
      if (folder === repository) break;
    }
    const isVisible = scope.rootOf(top) && top !== scope.bounds.home && !isAwayFromProject(page);
    const checkout = isVisible ? getOrSet(checkouts, top, () => new Checkout(top, scope, isAgents)) : undefined;
    if (!checkout?.hasCode) {
      notes.push({
        path: page.file.path,
        message: "Paths and scripts were not checked: its project's files are not here.",
      });
      continue;
    }
    const bases = [...new Set([...basesOf(page.file, scope), page.project, top])].filter((base) => isUnder(top, base));
    const context = { page, checkout, scope, bases, isRepository: top === repository };
    for (const { block, mention } of mentions)
      if (isMissing(mention, context)) items.push({ ...block, page, category: "stale", ...describe(mention, context) });
  }
  return { items, notes };
}

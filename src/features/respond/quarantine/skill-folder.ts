// Anyone can put a SKILL.md at the top of a project, and that must not take the project with it.
import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, extname, join, sep } from "node:path";
import { isInside, reportPath } from "../../../core/paths.js";
import { decodeText } from "../../../core/text.js";
import { classify } from "../../../discover/classify.js";
import { holdsCredentials } from "../../../discover/content.js";
import { hasManifestName } from "../../../discover/skills.js";
import { findWorkTree, Repository } from "../../../git/repository.js";
import { Snapshot } from "../../../git/snapshot.js";
import { sameText } from "../../../provenance/gate/change-authors.js";
import { DATABASE_NAME } from "../../../stores/format.js";
import { readBytes } from "../disk.js";

export interface Skill {
  folder: string;
  manifest: string;
  /** The files that have findings. */
  atFault: Set<string>;
  /** Paths that must never move: those that the scan was given, and folders in use. */
  kept: string[];
}

const REPOSITORY = /^(?:\.(?:git|hg|svn|jj|bzr)|.+\.git)$/i;
const PAPERWORK = /^(?:licen[cs]e|notice|readme|changelog)(?:\.\w+)?$|^\.DS_Store$/i;
const SKILL_FOLDER =
  /^(?:scripts?|references?|assets|resources|templates?|examples?|rules|agents|prompts|hooks|docs|bin|lib|tests?|evals|node_modules|__pycache__|\.clawd?hub|\.claude-plugin)$/i;
const USERS_OWN = ["instructions", "memory", "settings"];
const BUILT = /[\\/](?:node_modules|__pycache__|\.DS_Store)(?:[\\/]|$)/;
const MOST_NAMED = 8;

/** Where an installer or an author puts one skill to a folder: in `skills/`, or in a group under an agent's `skills/`. */
function isAmongSkills(folder: string): boolean {
  const isSkills = (path: string): boolean => basename(path).toLowerCase() === "skills";
  const group = dirname(folder);
  return isSkills(group) || (isSkills(dirname(group)) && dirname(group).includes(`${sep}.`));
}

const isRepository = (names: string[]): boolean =>
  names.some((name) => REPOSITORY.test(name)) || ["HEAD", "objects", "refs"].every((name) => names.includes(name));

/** Whether the skill accounts for a file: by naming it, or, among skills, by keeping it where skills keep theirs. */
function ownershipIn({ folder, manifest }: Skill): (path: string) => boolean {
  const words = decodeText(readBytes(manifest)).match(/[\p{L}\p{N}_./-]+/gu) ?? [];
  const named = new Set(words.flatMap((word) => [word, basename(word)].map((name) => name.replace(/^\.\/|\.+$/g, ""))));
  const amongSkills = isAmongSkills(folder);
  return (path) => {
    const name = reportPath(folder, path);
    const [top = "", ...below] = name.split("/");
    const kind = classify(path)?.kind;
    if (holdsCredentials(path) || DATABASE_NAME.test(name) || hasManifestName(path) || kind === "store") return false;
    if (PAPERWORK.test(name) || named.has(name) || (extname(name) !== "" && named.has(basename(name)))) return true;
    if (!amongSkills) return false;
    if (below.length === 0) return !USERS_OWN.includes(kind ?? "") || top === "AGENTS.md";
    return SKILL_FOLDER.test(top) || [...named].some((word) => word.startsWith(`${top}/`));
  };
}

/** Where the skill is committed, what differs from the commit is someone's work, and exists nowhere else. */
function uncommittedIn({ folder, manifest }: Skill): (path: string) => boolean {
  const root = findWorkTree(folder);
  const repository = root === undefined ? undefined : new Repository(root);
  try {
    const head = repository && Snapshot.ofCommit(repository, repository.commitOf("HEAD"));
    if (head?.entries.has(manifest)) return (path) => !BUILT.test(path) && !sameText(head.file(path), readBytes(path));
  } catch {
    // If git fails, the other checks decide.
  }
  return () => false;
}

/** Why a skill's folder cannot be moved as a whole, if so. */
export function causeToStay(skill: Skill): string | undefined {
  const { folder, manifest, atFault, kept } = skill;
  if (kept.some((path) => isInside(folder, path))) return "the scan started there, or it is in use";
  const [isOwn, isUncommitted] = [ownershipIn(skill), uncommittedIn(skill)];

  const causeAt = (path: string): string | undefined => {
    const [status, shown] = [lstatSync(path), reportPath(folder, path)];
    if (status.isDirectory()) {
      const names = readdirSync(path).sort();
      if (isRepository(names)) return "it holds a repository";
      return names.reduce<string | undefined>((cause, name) => cause ?? causeAt(join(path, name)), undefined);
    }
    if (status.nlink > 1) return `${shown} has other hard links`;
    if (path === manifest || atFault.has(path)) return undefined;
    if (!isOwn(path)) return `it holds more than the skill, such as ${shown}`;
    return status.isFile() && isUncommitted(path) ? `it holds uncommitted work, such as ${shown}` : undefined;
  };
  return causeAt(folder);
}

/** What lies at the top of a folder, apart from what moves. */
export function leftIn(folder: string, moves: (path: string) => boolean): string {
  const names = readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !moves(join(folder, name)))
    .map((entry) => entry.name + (entry.isDirectory() ? "/" : ""))
    .sort();
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.slice(0, MOST_NAMED).join(", ") + more || "nothing";
}

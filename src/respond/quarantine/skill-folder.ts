// Anyone can put a SKILL.md at the top of a project, and that must not take the project with it.
import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { isInside, reportPath } from "../../core/paths.js";
import { decodeText } from "../../core/text.js";
import { classify } from "../../discover/classify.js";
import { holdsCredentials } from "../../discover/content.js";
import { readBytes } from "../disk.js";

export interface Skill {
  folder: string;
  manifest: string;
  /** The files that have findings. */
  atFault: Set<string>;
  /** What the scan was given, and the folders that are in use. */
  kept: string[];
}

export const MANIFEST = /^skills?\.md$/i;
const REPOSITORY = /^(?:\.(?:git|hg|svn|jj|bzr)|.+\.git)$/i;
const DATABASE = /\.(?:db3?|sqlite3?)$/i;
const PAPERWORK = /^(?:licen[cs]e|notice|readme|changelog)(?:\.\w+)?$|^\.DS_Store$/i;
const MOST_NAMED = 8;

/** Where an installer or an author puts one skill to a folder: in `skills/`, or in a group under an agent's `skills/`. */
function isAmongSkills(folder: string): boolean {
  const isSkills = (path: string): boolean => basename(path).toLowerCase() === "skills";
  const group = dirname(folder);
  return isSkills(group) || (isSkills(dirname(group)) && dirname(group).includes(`${sep}.`));
}

/** Why a skill's folder cannot be moved as a whole, if so. */
export function causeToStay({ folder, manifest, atFault, kept }: Skill): string | undefined {
  if (kept.some((path) => isInside(folder, path))) return "the scan started there, or it is in use";
  // Elsewhere, a folder is the skill's own only if the skill accounts for every file in it.
  const named = isAmongSkills(folder) ? undefined : decodeText(readBytes(manifest));

  const causeIn = (parent: string): string | undefined => {
    const names = readdirSync(parent).sort();
    if (names.some((name) => REPOSITORY.test(name))) return "it holds a repository";
    for (const name of names) {
      const path = join(parent, name);
      const [status, shown] = [lstatSync(path), reportPath(folder, path)];
      const cause = status.isDirectory()
        ? causeIn(path)
        : status.nlink > 1
          ? `${shown} has other hard links`
          : undefined;
      if (cause) return cause;
      if (status.isDirectory() || path === manifest || atFault.has(path)) continue;
      const isData = holdsCredentials(path) || DATABASE.test(name) || classify(path)?.kind === "store";
      const isStranger = named !== undefined && !named.includes(name) && !PAPERWORK.test(shown);
      if (isData || isStranger || MANIFEST.test(name)) return `it holds more than the skill, such as ${shown}`;
    }
    return undefined;
  };
  return causeIn(folder);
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

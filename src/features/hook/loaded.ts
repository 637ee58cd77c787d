import { lstatSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { readRegularFile } from "../../core/open.js";
import { isInside } from "../../core/paths.js";
import { foldersUpFrom } from "../../discover/scope.js";
import { skillAround } from "../../discover/skills.js";
import { hasAgentName } from "./names.js";
import { claudeFolder, expandHome, landingOf } from "./places.js";

const STARTING_FILES = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/CLAUDE.md"];
const IMPORT = /(?<![^\s(])@((?:\\ |[^\s)])+)/g;
const MOST_IMPORTS = 200;

function hasEntry(path: string): boolean {
  try {
    return !!lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return false;
  }
}

/** The names are there, though a link among them may lead nowhere yet. */
export const startingFiles = (cwd: string): string[] =>
  [...foldersUpFrom(cwd)].flatMap((folder) => STARTING_FILES.map((name) => join(folder, name))).filter(hasEntry);

/** Whether a starting file is a link to this one, or reaches it by `@` imports. */
function isImported(real: string, cwd: string): boolean {
  const reached = new Set([...startingFiles(cwd), join(claudeFolder(), "CLAUDE.md")].map((path) => landingOf(path)));
  for (const file of reached) {
    if (file === real) return true;
    if (reached.size > MOST_IMPORTS) continue;
    try {
      for (const [, name] of readRegularFile(file).toString().matchAll(IMPORT)) {
        const path = expandHome(name!.replaceAll("\\ ", " ").replace(/[.,;:]$/, ""));
        if (reached.size <= MOST_IMPORTS) reached.add(landingOf(resolve(dirname(file), path)));
      }
    } catch {
      // What cannot be read imports nothing.
    }
  }
  return false;
}

/** Whether an agent would load this file. It has to be quick, since it is asked of every write. */
export function isLoaded(path: string, real: string, cwd: string): boolean {
  const config = claudeFolder();
  const names = new Set([path, real, ...(isInside(config, path) ? [join("/.claude", relative(config, path))] : [])]);
  return [...names].some(hasAgentName) || !!skillAround(real) || isImported(real, cwd);
}

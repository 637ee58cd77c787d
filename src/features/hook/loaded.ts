// Whether a write concerns the hook. Every write waits for this, so discovery is loaded only when it has to run.
import { dirname, join, relative } from "node:path";
import { isInside } from "../../core/paths.js";
import { AGENTS } from "../../discover/agents/index.js";
import { expandBraces, fold } from "../../discover/patterns.js";
import { foldersUpFrom, isUnder, namesOf, workTreeOf } from "../../discover/scope.js";
import { skillAround } from "../../discover/skills.js";
import { diskTree } from "../../discover/tree.js";
import { recall } from "./memo.js";
import { diskWith } from "./overlay.js";
import { claudeFolder, landingOf } from "./places.js";

const IN_ANY_FOLDER = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/CLAUDE.md"];
const IN_THE_PROJECT = [...IN_ANY_FOLDER, ".mcp.json", ".claude"];

/** True of a link that leads nowhere yet, too. */
function hasEntry(path: string): boolean {
  try {
    return !!diskTree.typeOf(path);
  } catch {
    return false;
  }
}

export const projectOf = (cwd: string): string => workTreeOf(cwd, diskTree) ?? cwd;

/** Where Claude Code looks when it works in a folder. The user's own folder is left out, since it serves all projects. */
export function entryPoints(folder: string, project: string): string[] {
  return [...foldersUpFrom(folder)]
    .flatMap((above) => (isUnder(project, above) ? IN_THE_PROJECT : IN_ANY_FOLDER).map((name) => join(above, name)))
    .filter(hasEntry)
    .filter((path) => !path.endsWith(".claude") || landingOf(path) !== landingOf(claudeFolder()));
}

/** False only if each of the agents' globs has some text that the path lacks. */
export function mayHaveAgentName(path: string): boolean {
  const whole = namesOf(path).map(fold).join("/");
  const couldFit = (glob: string): boolean =>
    glob
      .toLowerCase()
      .split(/\{.*\}|\*+\/?/)
      .every((literal) => whole.includes(literal));
  return AGENTS.flatMap(({ project, user, beside }) => [project, user, beside?.surfaces])
    .flatMap((surfaces = {}) => Object.values(surfaces).flat() as string[])
    .some((glob) => couldFit(glob) && expandBraces(glob).some(couldFit));
}

/** Whether an agent would load the file that a write to `path` leaves at `real`. It need not exist yet. */
export async function isLoaded(path: string, real: string, cwd: string): Promise<boolean> {
  const config = claudeFolder();
  const names = new Set([path, real, ...(isInside(config, path) ? [join("/.claude", relative(config, path))] : [])]);
  const likely = [...names].filter(mayHaveAgentName);
  if (skillAround(real) || (likely.length > 0 && likely.some((await import("./discovery.js")).hasAgentName)))
    return true;

  const project = projectOf((cwd = landingOf(cwd)));
  const folders = isUnder(project, real) ? [cwd, dirname(real)] : [cwd];
  const paths = [...new Set([...folders.flatMap((folder) => entryPoints(folder, project)), join(config, "CLAUDE.md")])];
  const search = { project, paths, pending: real, tree: diskWith(real, Buffer.alloc(0)) };
  return (recall(search) ?? (await import("./discovery.js")).reachedBy(search)).includes(real);
}

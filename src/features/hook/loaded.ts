// Which files agents load. Every write and command waits for this, so discovery is loaded only when it has to run.
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { isInside } from "../../core/paths.js";
import { AGENTS } from "../../discover/agents/index.js";
import { expandBraces, fold } from "../../discover/patterns.js";
import { isUnder, namesOf } from "../../discover/scope.js";
import { skillAround } from "../../discover/skills.js";
import { entryPoints, entryPointsBelow } from "./entry-points.js";
import { recall, type Search } from "./memo.js";
import { diskWith } from "./overlay.js";
import type { Change } from "./pending/changes.js";
import { claudeFolder, landingOf, projectOf } from "./places.js";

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

const withEmptyFiles = (changes: Change[]): Search["tree"] => diskWith(changes, () => Buffer.alloc(0));

/** The settings of the variables that move an agent's user-level folders. */
function overrides(): string[] {
  const places = AGENTS.flatMap(({ elsewhere = {} }) => Object.values(elsewhere).flat()).join();
  const names = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", ...(places.match(/(?<=\$)\w+/g) ?? [])];
  return names.flatMap((name) => (process.env[name] ? `${name}=${process.env[name]}` : []));
}

/** What a scan of the project and a sweep of the home folder would reach, were there files where `changes` write. */
export async function loadedFrom(cwd: string, changes: Change[] = []): Promise<string[]> {
  const project = projectOf((cwd = landingOf(cwd)));
  const pending = changes.map(({ real }) => real);
  const folders = new Set([cwd, ...pending.filter((real) => isUnder(project, real)).map(dirname)]);
  const near = [...folders].flatMap((folder) => entryPoints(folder, project));
  const from = [
    ...new Set([...near, ...entryPointsBelow(project, changes.length === 0), join(claudeFolder(), "CLAUDE.md")]),
  ].sort();
  const reach = async (where: Pick<Search, "kind" | "root" | "from">): Promise<string[]> => {
    const search = { ...where, project, pending, tree: withEmptyFiles(changes) };
    return recall(search) ?? (await import("./discovery.js")).reachedBy(search);
  };
  const inProject = await reach({ kind: "project", root: project, from });
  return [...new Set([...inProject, ...(await reach({ kind: "home", root: homedir(), from: overrides() }))])];
}

async function isLoadedByName({ path, real }: Change, tree: Search["tree"]): Promise<boolean> {
  const config = claudeFolder();
  const names = new Set([path, real, ...(isInside(config, path) ? [join("/.claude", relative(config, path))] : [])]);
  const likely = [...names].filter(mayHaveAgentName);
  try {
    if (skillAround(real, tree)) return true;
  } catch {
    // We may not look into the folder, as for a command that runs as root.
  }
  return likely.length > 0 && likely.some((await import("./discovery.js")).hasAgentName);
}

/** The real paths of those that an agent would load for their name or place alone. */
export async function loadedByName(changes: Change[]): Promise<string[]> {
  const tree = withEmptyFiles(changes);
  const found: string[] = [];
  for (const change of changes) if (await isLoadedByName(change, tree)) found.push(change.real);
  return found;
}

/** Those of the written files that an agent would load. It need not exist yet. */
export async function loadedAmong(changes: Change[], cwd: string): Promise<Change[]> {
  const named = new Set(await loadedByName(changes));
  const others = changes.filter(({ real }) => !named.has(real));
  const reached = new Set(others.length > 0 ? await loadedFrom(cwd, others) : []);
  return changes.filter(({ real }) => named.has(real) || reached.has(real));
}

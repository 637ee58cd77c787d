// The commands behind a task's name, in package.json, a Makefile or a justfile.
import { basename, dirname } from "node:path";
import { getOrSet } from "../../../core/collections.js";
import type { FileReference } from "../../types.js";
import type { Modules } from "./modules.js";

interface Task {
  needs: string[];
  /** The names on a rule's own line. */
  names?: string;
  lines: string[];
}

/** Tasks by name. The empty name is the one that runs when none is given. */
type Tasks = Map<string, Task>;

function packageTasks(scripts: unknown): Tasks {
  const entries = typeof scripts === "object" && scripts ? Object.entries(scripts) : [];
  return new Map(
    entries.map(([name, command]) => [
      name,
      { needs: [`pre${name}`, `post${name}`], lines: typeof command === "string" ? [command] : [] },
    ]),
  );
}

const ASSIGNMENT = /^(?:export |override )?([\w.-]{1,80})[ \t]{0,40}(?:::?|[?+!])?=[ \t]{0,40}["']?(.*?)["']?$/;
const RULE = /^@?([^\s:#][^:#]{0,400}):(?!=):?([^;#]*)(?:;(.*))?/;
const VARIABLE = /\$[({]([\w.-]{1,80})[)}]|\{\{ ?(\w{1,80}) ?\}\}/g;
const LONGEST_LINE = 8192;

/** Make and just both have a line of names, a colon and what they need, and the commands indented below it. */
function recipeTasks(text: string): Tasks {
  const tasks: Tasks = new Map();
  const variables = new Map([["MAKE", "make"]]);
  const expand = (line: string): string =>
    line
      .slice(0, LONGEST_LINE)
      .replace(VARIABLE, (_, make?: string, just?: string) => variables.get(make ?? just!) ?? `\${${make ?? just}}`)
      .slice(0, LONGEST_LINE);
  const lines = text.replace(/\\\r?\n/g, " ").split(/\r?\n/);
  /** Make runs these whatever the target. */
  const always: Task = { needs: [], lines: [] };
  for (const line of lines) {
    const [, name, value] = ASSIGNMENT.exec(line) ?? [];
    if (name) variables.set(name, expand(value!));
    if (/^\S/.test(line)) always.lines.push(...(/\$\(shell (.*)\)/.exec(line.slice(0, LONGEST_LINE))?.slice(1) ?? []));
  }
  tasks.set(":", always);
  let open: Task = always;
  for (const line of lines) {
    const [, names, needs = "", inline] = (!ASSIGNMENT.test(line) && RULE.exec(expand(line))) || [];
    if (names) {
      open = { names, needs: [":", ...needs.split(/[\s()|&]+/).filter(Boolean)], lines: inline ? [inline] : [] };
      const key = `:${tasks.size}`;
      tasks.set(key, open);
      const isFirst = !tasks.has("") && !names.startsWith(".");
      for (const name of [...names.trim().split(/\s+/), ...(isFirst ? [""] : [])])
        getOrSet(tasks, name, () => ({ needs: [], lines: [] })).needs.push(key);
    } else if (/^\s/.test(line))
      open.lines.push(
        expand(line)
          .replace(/^\s+[@+-]{0,3}/, "")
          .replaceAll("$$", "$"),
      );
  }
  return tasks;
}

/** The commands of a task and of all that it needs. Each is given once, and then taken out of `tasks`. */
function takeCommands(tasks: Tasks, name: string, taken: Set<string>): string[] {
  const names = name === "install" ? [name, "preinstall", "postinstall"] : [name];
  // npm-run-all takes patterns such as `lint:*`.
  const start = name.split("*")[0]!;
  if (start !== name) for (const other of tasks.keys()) if (other.startsWith(start)) names.push(other);
  const commands: string[] = [];
  for (const next of names) {
    const task = tasks.get(next);
    tasks.delete(next);
    taken.add(task?.names ?? next);
    for (const need of task?.needs ?? []) names.push(need);
    if (task?.lines.length) commands.push(task.lines.join("\n"));
  }
  return commands;
}

const INCLUDE = /^(?:[-s]?include|import\??) ([^\n#]{1,1000})/gm;
const MOST_INCLUDED = 64;

const PLAIN_SCRIPT = /^\s{0,40}"([\w:.-]{1,80})": ?"(?:[^"\\]|\\.){0,4000}",?\r?$/;
const PLAIN_RULE = /^([\w-]{1,80}):(?!:?=)/;

const NAMES: Partial<Record<FileReference["how"], string[]>> = {
  "package-script": ["package.json", "deno.json"],
  "make-target": ["GNUmakefile", "Makefile"],
  "just-recipe": ["justfile", ".justfile"],
};

export class TaskFiles {
  private readonly tasks = new Map<string, Tasks>();
  /** The names of the tasks that are run, by file. */
  private readonly used = new Map<string, Set<string>>();

  constructor(private readonly modules: Modules) {}

  has(path: string): boolean {
    return this.used.has(path);
  }

  /** A line counts only where it plainly belongs to a task that is not run. */
  *idleLines(): Generator<[path: string, lines: number[]]> {
    for (const [path, taken] of this.used) {
      let isIdle = false;
      const lines = this.modules
        .textOf(path)
        .split("\n")
        .flatMap((line, at) => {
          if (path.endsWith(".json") || /^\S/.test(line)) {
            const name = (path.endsWith(".json") ? PLAIN_SCRIPT : PLAIN_RULE).exec(line)?.[1];
            isIdle = name !== undefined && !taken.has(name);
          }
          return isIdle ? at + 1 : [];
        });
      yield [path, lines];
    }
  }

  /** A Makefile or justfile, and those that it includes. */
  private withIncluded(path: string): string[] {
    const { modules } = this;
    const paths = new Set([path]);
    for (const one of paths) {
      const ways = [...modules.textOf(one).matchAll(INCLUDE)].flatMap(([, list]) => list!.match(/[^\s"']+/g) ?? []);
      for (const way of ways.slice(0, MOST_INCLUDED)) {
        const [head = "", tail] = basename(way).split("*");
        for (const folder of modules.at(dirname(path), dirname(way).replace(/^\$[({]\w+[)}]/, "."), "folder")) {
          const names =
            tail === undefined
              ? [head]
              : modules.namesIn(folder).filter((name) => name.startsWith(head) && name.endsWith(tail));
          for (const file of names.flatMap((name) => modules.at(folder, name, "file")))
            if (paths.size < MOST_INCLUDED) paths.add(file);
        }
      }
    }
    return [...paths];
  }

  /** The commands that have not been taken yet, from the nearest file at or above each base. Make's target is `FILE:NAME`. */
  *take(
    { how, target }: FileReference,
    bases: string[],
    isHost: boolean,
  ): Generator<{ path: string; commands: string[] }> {
    const { modules } = this;
    const cut = how === "package-script" ? -1 : target.indexOf(":");
    const names = cut > 0 ? [target.slice(0, cut)] : NAMES[how]!;
    const within = (folder: string): string[] => names.flatMap((name) => modules.at(folder, name, "file"));
    const paths = bases.flatMap(
      (base) =>
        modules
          .upFrom(base)
          .map(within)
          .find(({ length }) => length > 0) ?? [],
    );
    for (const path of new Set(paths)) {
      const tasks = getOrSet(this.tasks, `${isHost} ${path}`, () => {
        if (how !== "package-script")
          return recipeTasks(
            this.withIncluded(path)
              .map((one) => modules.textOf(one))
              .join("\n"),
          );
        const manifest = modules.manifestIn(dirname(path), basename(path));
        const own = packageTasks(manifest?.scripts ?? manifest?.tasks);
        if (!own.has("start") && modules.at(dirname(path), "server.js", "file").length > 0)
          own.set("start", { needs: ["prestart", "poststart"], lines: ["node server.js"] });
        return own;
      });
      const taken = this.used.get(path) ?? new Set();
      const commands = takeCommands(tasks, target.slice(cut + 1), taken);
      if (commands.length === 0) continue;
      const included = how === "package-script" || this.has(path) ? [] : this.withIncluded(path).slice(1);
      for (const one of included.filter((one) => !this.has(one))) {
        this.used.set(one, taken);
        yield { path: one, commands: [] };
      }
      this.used.set(path, taken);
      yield { path, commands };
    }
  }
}

import { basename, dirname, join, sep } from "node:path";
import { once } from "es-toolkit";
import { parse } from "jsonc-parser";
import { append } from "../../../core/collections.js";
import { decodeText } from "../../../core/text.js";
import { fold } from "../../../discover/patterns.js";
import type { ReadScope } from "../../../discover/scope.js";

const NOT_SEARCHED = new Set([".git", "node_modules", ".venv", "venv", "__pycache__"]);
const TASK_FILES = { npm: ["package.json"], make: ["makefile", "gnumakefile"], just: ["justfile", ".justfile"] };
/** Targets may come from elsewhere or from a pattern, so the file alone cannot tell which exist. */
const OPEN_ENDED = /^(?:[-s]?include|import|mod) |^(?:%|\$[({][^\n:=]{1,80}|\.DEFAULT) ?:(?!=)/m;
const TARGETS = /^(?:alias )?@?([\w][^\n:]{0,300}):/gm;

export type Runner = keyof typeof TASK_FILES;

/** What a project's folder holds, listed once. Links are not followed. */
export class Checkout {
  /** Whether more than agent files is here. A lone CLAUDE.md says nothing about the files that it names. */
  readonly hasCode: boolean = false;
  private readonly byName = new Map<string, string[]>();
  private readonly tasks = new Map<Runner, Set<string> | undefined>();
  private ignored: Set<string> | undefined;

  constructor(
    readonly top: string,
    private readonly scope: ReadScope,
    isAgents: (path: string) => boolean,
  ) {
    const folders = [top];
    for (const folder of folders) {
      for (const { name, type } of this.list(folder)) {
        const path = join(folder, name);
        append(this.byName, fold(name), path);
        if (type === "folder" && !NOT_SEARCHED.has(name)) folders.push(path);
        else if (!this.hasCode && !isAgents(path)) this.hasCode = true;
      }
    }
  }

  named(name: string): string[] {
    return this.byName.get(fold(name)) ?? [];
  }

  /** Prose often gives only the end of a path, or an import without its ending. */
  hasEnding(path: string): boolean {
    const tail = fold(sep + path.replace(/^(?:\.{1,2}\/)+|\/$/g, "").replaceAll("/", sep));
    const stem = tail.replace(/\.[cm]?js$/, "");
    return [tail, ...[".ts", ".tsx", ".js", ".py", ".md"].map((ending) => stem + ending)].some((spelling) =>
      this.named(basename(spelling)).some((found) => fold(found).endsWith(spelling)),
    );
  }

  /** A published package holds only what its manifest lists, so any other top-level name may have been left out. */
  readonly isTrimmed = once(() => /"files"\s{0,9}:\s{0,9}\[/.test(this.read(join(this.top, "package.json"))));

  /** Whether a .gitignore names a part of the path, which may then exist on other machines. */
  isIgnored(path: string): boolean {
    this.ignored ??= new Set(
      this.named(".gitignore").flatMap((file) =>
        this.read(file)
          .split("\n")
          .map((line) => line.trim().replace(/^(?:\*\*)?\/|\/\*{0,2}$/g, "")),
      ),
    );
    const names = path.split("/").filter((name) => name && name !== ".");
    return names.some((name, at) =>
      [name, names.slice(0, at + 1).join("/"), `*.${name.split(".").at(-1)}`].some((form) => this.ignored!.has(form)),
    );
  }

  /** The scripts or targets of every package in the project, or nothing where they cannot be known. */
  tasksOf(runner: Runner, project: string): Set<string> | undefined {
    if (!this.tasks.has(runner)) {
      const texts = TASK_FILES[runner].flatMap((name) => this.named(name)).map((file) => this.read(file));
      const lists = texts.map(runner === "npm" ? scriptsIn : targetsIn);
      this.tasks.set(runner, lists.includes(undefined) ? undefined : new Set(lists.flatMap((list) => list!)));
    }
    for (let folder = project; ; folder = dirname(folder)) {
      if (TASK_FILES[runner].some((name) => this.scope.resolve(folder, name).type === "file"))
        return this.tasks.get(runner);
      if (folder === this.top || folder === dirname(folder)) return undefined;
    }
  }

  private list(folder: string): ReturnType<ReadScope["list"]> {
    try {
      return this.scope.tree.list(folder);
    } catch {
      // Discovery has reported it.
      return [];
    }
  }

  private read(path: string): string {
    try {
      return decodeText(this.scope.tree.read(path));
    } catch {
      return "";
    }
  }
}

function scriptsIn(text: string): string[] | undefined {
  try {
    const manifest = parse(text) as { scripts?: object } | undefined;
    return manifest ? Object.keys(manifest.scripts ?? {}) : undefined;
  } catch {
    return undefined;
  }
}

const targetsIn = (text: string): string[] | undefined =>
  !text || OPEN_ENDED.test(text) ? undefined : [...text.matchAll(TARGETS)].flatMap(([, names]) => names!.split(/\s+/));

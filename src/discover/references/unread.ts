// A collection of skills is nearly all read before any reference is followed. There, most text need not be searched twice.
import { dirname } from "node:path";
import { getOrSet } from "../../core/collections.js";
import type { Collector } from "../collector.js";
import { childPath, foldersUpFrom } from "../scope.js";
import type { AgentFile } from "../types.js";
import type { Walker } from "../walk.js";
import { basesOf } from "./locate.js";

const MOST_NAMES = 32;
/** A way to a file that does not show the name that it starts with: upwards, a whole folder, or a glob. */
const NAMELESS = "\\.\\./|\\./(?!\\w)|[*?>}\\]][\\w-]{0,40}\\.\\w|\\*/|\\.[*{]";
const NAMED_BY_A_TASK = /^(?:package|deno)\.json$|(?:make|just)file$|^pyproject|^node_modules$|env|^src$|^__main__/i;
const TASK = "npm|npx|yarn|bun|deno|make|just|uv|poetry|pipenv|python";

/** What the walk left unread. */
export class Unread {
  private readonly names = new Map<string, string[]>();
  private readonly allRead = new Map<string, boolean>();
  private readonly patterns = new Map<string, RegExp>();

  constructor(
    private readonly found: Collector,
    private readonly walker: Walker,
  ) {}

  /** False only if no path in the file's text can lead to an unread file. */
  mayBeNamedIn(file: AgentFile, text: () => string): boolean {
    const { scope } = this.found;
    if (scope.bounds.roots.length > 1) return true;
    if (this.namesIn(scope.bounds.roots[0]!)?.length === 0) return false;
    const bases = basesOf(file, scope);
    const above = [...foldersUpFrom(dirname(file.path))].filter((folder) => scope.rootOf(folder));
    const lists = [...new Set([...bases, ...above])].map((folder) => this.namesIn(folder));
    if (lists.includes(undefined)) return true;
    const names = lists.flat() as string[];
    if (names.length === 0) return false;
    if (names.length > MOST_NAMES || names.some((name) => /[^\w.-]/.test(name))) return true;
    const stems = names.map((name) => name.replace(/(?<=.)\..*/, "").replace(".", "\\."));
    const source = [NAMELESS, ...stems, ...(names.some((name) => NAMED_BY_A_TASK.test(name)) ? [TASK] : [])].join("|");
    return getOrSet(this.patterns, source, () => new RegExp(source, "i")).test(text());
  }

  /** The entries that are unread or hold something unread. Nothing is known of a folder that was not walked. */
  private namesIn(folder: string): string[] | undefined {
    if (!this.walker.hasEntered(folder)) return undefined;
    return getOrSet(this.names, folder, () => {
      const names: string[] = [];
      for (const { name, type } of this.found.scope.entriesOf(folder)) {
        const path = childPath(folder, name);
        if (type === "folder" ? !this.isAllRead(path) : !this.found.has(path)) names.push(name);
        if (names.length > MOST_NAMES) break;
      }
      return names;
    });
  }

  private isAllRead(folder: string): boolean {
    return (
      this.walker.hasEntered(folder) &&
      getOrSet(this.allRead, folder, () =>
        this.found.scope.entriesOf(folder).every(({ name, type }) => {
          const path = childPath(folder, name);
          return type === "folder" ? this.isAllRead(path) : this.found.has(path);
        }),
      )
    );
  }
}

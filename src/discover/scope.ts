import { dirname, isAbsolute, parse, sep } from "node:path";
import { codeOf, messageOf } from "../core/errors.js";
import { type GapCause, gapCodeOf } from "../core/gaps.js";
import { LIMITS } from "../core/limits.js";
import { fold } from "./patterns.js";
import type { FolderEntry, Tree } from "./tree.js";

export type Resolved =
  | { type: "file" | "folder" | "special" | "missing"; path: string; outside: boolean }
  /** Beyond the bounds of a sealed scope, where we do not even look. */
  | { type: "unseen"; path: string; outside: true }
  | { type: "failed"; path: string; outside: false; cause: GapCause };

export interface Bounds {
  /** Real paths. Nothing beyond them is read. */
  roots: string[];
  /** What `~` stands for. */
  home: string;
  /** Beyond the roots, do not even ask what exists. */
  sealed?: boolean;
  /** Where an absolute path of the machine that the tree came from lies in the tree. */
  relocate?: (path: string) => string;
  /** Do not follow code into libraries. */
  skipsLibraries?: boolean;
  /** Whether the user excluded a path from the search. A link or a reference still leads into it. */
  leavesOut?: (path: string) => boolean;
}

const CAUSES: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "permission denied",
  ENOENT: "it vanished during the scan, or its name is not valid UTF-8",
  ENAMETOOLONG: "its path is too long",
  ELOOP: "it became a link during the scan",
};

export const causeOf = (error: unknown): GapCause => ({
  code: gapCodeOf(error),
  reason: CAUSES[codeOf(error)!] ?? messageOf(error),
});

export const NOT_A_FILE: GapCause = { code: "unreadable", reason: "not a regular file" };

export const childPath = (folder: string, name: string): string =>
  folder.endsWith(sep) ? folder + name : folder + sep + name;

export const namesOf = (path: string): string[] => path.split(sep === "/" ? "/" : /[\\/]/);

/** A folder and those above it, nearest first. */
export function* foldersUpFrom(folder: string): Generator<string> {
  yield folder;
  while (folder !== dirname(folder)) yield (folder = dirname(folder));
}

export const workTreeOf = (folder: string, tree: Tree): string | undefined =>
  [...foldersUpFrom(folder)].find((above) => tree.typeOf(childPath(above, ".git")));

/** For normalised paths only, which makes it much cheaper than `isInside`. */
export const isUnder = (folder: string, path: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === sep || folder.endsWith(sep));

/** So few are quicker to compare with a path than to look up for each folder above it. */
const FEW_ROOTS = 8;

/** A tree, and the part of it that may be read. */
export class ReadScope {
  private readonly listings = new Map<string, Map<string, FolderEntry> | undefined>();
  private readonly walked = new Map<string, FolderEntry[]>();
  private readonly realFolders = new Map<string, string | undefined>();
  private readonly roots: Set<string>;
  private readonly innermostFirst: string[];

  constructor(
    readonly tree: Tree,
    readonly bounds: Bounds,
  ) {
    this.roots = new Set(bounds.roots);
    this.innermostFirst = [...this.roots].sort((one, other) => other.length - one.length);
  }

  /** Small listings are kept for the references that follow the walk. Keeping all would hold a monorepo in memory. */
  list(folder: string): FolderEntry[] {
    const entries = this.tree.list(folder);
    if (entries.length <= 8) this.walked.set(folder, entries);
    return entries;
  }

  /** What a folder within the roots holds, if it can be listed. */
  entriesOf(folder: string): FolderEntry[] {
    return this.walked.get(folder) ?? [...new Set(this.listingOf(folder)?.values())];
  }

  /** False only where a listing shows that the folder has no such entry. */
  mayHold(folder: string, name: string): boolean {
    const listing = this.listingOf(folder);
    return !listing || listing.has(`/${fold(name)}`);
  }

  rootOf(path: string): string | undefined {
    if (this.roots.size <= FEW_ROOTS) return this.innermostFirst.find((root) => isUnder(root, path));
    for (let folder = path; ; folder = dirname(folder)) {
      if (this.roots.has(folder)) return folder;
      if (folder === dirname(folder)) return undefined;
    }
  }

  /** The real path of a folder that is named by an absolute one. */
  realFolder(path: string): string | undefined {
    if (!this.realFolders.has(path)) {
      const real = this.resolve(path, path);
      this.realFolders.set(path, real.type === "folder" ? real.path : undefined);
    }
    return this.realFolders.get(path);
  }

  /** Follows a path from a real folder one name at a time, as the system would, counting the links on the way. */
  resolve(from: string, way: string): Resolved {
    let path = from;
    let type: FolderEntry["type"] = "folder";
    const pending: string[] = [];
    const turnTo = (target: string): void => {
      if (isAbsolute(target)) {
        path = parse((target = this.bounds.relocate?.(target) ?? target)).root;
        target = target.slice(path.length);
      }
      for (const name of namesOf(target).reverse()) if (name && name !== ".") pending.push(name);
    };
    turnTo(way);
    try {
      for (let hops = 0, name = pending.pop(); name !== undefined; name = pending.pop()) {
        if (name === ".." && type === "folder") {
          path = dirname(path);
          continue;
        }
        const entry: FolderEntry | "unseen" | undefined = type === "folder" ? this.lookUp(path, name) : undefined;
        if (!entry || entry === "unseen") {
          const whole = [childPath(path, name), ...pending.reverse()].join(sep);
          return entry ? { type: entry, path: whole, outside: true } : this.at("missing", whole, path);
        }
        const next = childPath(path, entry.name);
        if (entry.type !== "link") [path, type] = [next, entry.type];
        else if (++hops <= LIMITS.linkHops) turnTo(this.tree.readLink(next));
        else throw new Error(`a loop of links, or more than ${LIMITS.linkHops} in a row`);
      }
    } catch (error) {
      return { type: "failed", path, outside: false, cause: causeOf(error) };
    }
    return this.at(type as "file", path, path);
  }

  private at(type: "file" | "missing", path: string, reached: string): Resolved {
    return { type, path, outside: !this.rootOf(reached) };
  }

  /** Listings answer any number of mentions without a system call, and in any letter case, as macOS would. */
  private lookUp(folder: string, name: string): FolderEntry | "unseen" | undefined {
    const listing = this.listingOf(folder);
    if (listing) return listing.get(name) ?? (this.tree.exactCase ? undefined : listing.get(`/${fold(name)}`));
    const path = childPath(folder, name);
    if (this.bounds.sealed && !this.rootOf(folder)) {
      return this.bounds.roots.some((root) => isUnder(path, root)) ? { name, type: "folder" } : "unseen";
    }
    const type = this.tree.typeOf(path);
    return type && { name, type };
  }

  private listingOf(folder: string): Map<string, FolderEntry> | undefined {
    if (!this.listings.has(folder)) this.listings.set(folder, this.rootOf(folder) ? this.index(folder) : undefined);
    return this.listings.get(folder);
  }

  private index(folder: string): Map<string, FolderEntry> | undefined {
    try {
      const entries = new Map<string, FolderEntry>();
      for (const entry of this.walked.get(folder) ?? this.tree.list(folder))
        entries.set(entry.name, entry).set(`/${fold(entry.name)}`, entry);
      return entries;
    } catch {
      // A folder that cannot be listed may still be entered.
      return undefined;
    }
  }
}

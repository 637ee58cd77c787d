import { join, relative, sep } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { type GapCause, GapError } from "../../core/gaps.js";
import { LIMITS } from "../../core/limits.js";
import type { Gap } from "../../core/report.js";
import { isUnder } from "../../discover/scope.js";
import { diskTree, type EntryType, type FolderEntry, type Tree } from "../../discover/tree.js";

type Folder = { type: "folder"; entries: Map<string, Entry> };
/** A file's content, or why it cannot be had. */
export type Leaf = { type: "file"; content: Buffer | Error } | { type: "link"; target: string };
type Entry = Folder | Leaf;

const MOST_ENTRIES = 200_000;
const LONGEST_PATH = 4096;

const newFolder = (): Folder => ({ type: "folder", entries: new Map() });

function isSame(one: Entry, other: Leaf): boolean {
  if (one.type === "link" && other.type === "link") return one.target === other.target;
  if (one.type !== "file" || other.type !== "file") return false;
  return Buffer.isBuffer(one.content) && Buffer.isBuffer(other.content) && one.content.equals(other.content);
}

/** A package's files in memory, as if unpacked at `root`. Beyond that it is the disk, as for an unpacked folder. */
export class PackageTree implements Tree {
  /** What unpacking would do that this tree does not show. */
  readonly gaps: Gap[] = [];
  private readonly top = newFolder();
  private count = 0;

  constructor(readonly root: string) {}

  /** Where a name with `/` in it lies. Like `tar` and `unzip`, it drops what would lead out. */
  pathOf(name: string): string {
    return join(this.root, name.replace(/(?<![^/])\.\.(?![^/])/g, "."), ".");
  }

  skip(name: string, cause: GapCause): void {
    this.gaps.push({ path: this.pathOf(name.slice(0, LONGEST_PATH)), ...cause });
  }

  add(name: string, leaf: Leaf): void {
    const names = this.namesTo(this.pathOf(name));
    if (name.length > LONGEST_PATH || names.length > LIMITS.nesting)
      return this.skip(name, { code: "over-limit", reason: "its path is too long" });
    if (/^\/|(?<![^/])\.\.(?![^/])/.test(name))
      this.skip(name, {
        code: "outside-scope",
        reason: `its name, ${name}, leads out of the folder that it is unpacked in`,
      });
    const last = names.pop();
    let folder: Entry = this.top;
    for (const next of names) {
      if (folder.type === "folder") folder = folder.entries.get(next) ?? this.put(folder, next, newFolder());
    }
    const earlier = folder.type === "folder" && last !== undefined ? folder.entries.get(last) : folder;
    if (earlier && !isSame(earlier, leaf))
      this.skip(name, { code: "unsupported", reason: "several entries claim this path, and only one was read" });
    // The last one is what unpacking usually leaves.
    if (folder.type === "folder" && earlier?.type !== "folder") this.put(folder, last!, leaf);
  }

  private put(folder: Folder, name: string, entry: Entry): Entry {
    if (++this.count > MOST_ENTRIES) throw new GapError("over-limit", `more than ${MOST_ENTRIES} files and folders`);
    folder.entries.set(name, entry);
    return entry;
  }

  private namesTo(path: string): string[] {
    return relative(this.root, path).split(sep).filter(Boolean);
  }

  entryAt(path: string): Entry | undefined {
    return this.namesTo(path).reduce<Entry | undefined>(
      (entry, name) => (entry?.type === "folder" ? entry.entries.get(name) : undefined),
      this.top,
    );
  }

  typeOf(path: string): EntryType | undefined {
    return isUnder(this.root, path) ? this.entryAt(path)?.type : diskTree.typeOf(path);
  }

  list(folder: string): FolderEntry[] {
    const entry = isUnder(this.root, folder) ? this.entryAt(folder) : undefined;
    return entry?.type === "folder" ? Array.from(entry.entries, ([name, { type }]) => ({ name, type })) : [];
  }

  readLink(path: string): string {
    const entry = isUnder(this.root, path) ? this.entryAt(path) : undefined;
    return entry?.type === "link" ? entry.target : diskTree.readLink(path);
  }

  read(path: string): Buffer {
    const entry = isUnder(this.root, path) ? this.entryAt(path) : undefined;
    if (entry?.type !== "file") throw new MemsweepError("not a file of this package");
    if (entry.content instanceof Error) throw entry.content;
    return entry.content;
  }
}

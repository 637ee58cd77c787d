import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { getOrSet } from "../core/collections.js";
import { MemsweepError } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import { readRegularFile } from "../core/open.js";
import { isInside } from "../core/paths.js";
import { readObject } from "./objects.js";
import { Repository } from "./repository.js";

export interface SnapshotEntry {
  type: "file" | "link" | "submodule";
  id: string;
  executable: boolean;
  repository: Repository;
  /** A submodule whose commit is not here. */
  absent?: boolean;
}

/** The files of a commit or of the index, by absolute path, with those of checked-out submodules. */
export class Snapshot {
  readonly entries = new Map<string, SnapshotEntry>();
  /** Kept because each read starts git, and the gate reads a file several times. */
  private readonly fromGit = new Map<string, Buffer>();

  private constructor(readonly root: string) {}

  /** Without a commit, as before a repository's first, it is empty. */
  static ofCommit(repository: Repository, commit: string | undefined): Snapshot {
    const snapshot = new Snapshot(repository.root);
    if (commit) snapshot.addCommit(repository, commit);
    return snapshot;
  }

  static ofIndex(repository: Repository): Snapshot {
    // `git commit -a` and `git commit PATH` hand their hooks a temporary index.
    const named = process.env.GIT_INDEX_FILE;
    const env = named ? { GIT_INDEX_FILE: resolve(repository.root, named) } : {};
    const snapshot = new Snapshot(repository.root);
    for (const [[mode, id, stage], name] of rows(repository.run(["ls-files", "--stage", "-z"], { env }))) {
      if (stage !== "0") throw new MemsweepError(`${name} has an unresolved merge conflict; resolve it and stage it`);
      snapshot.add(repository, name, mode!, id!);
    }
    return snapshot;
  }

  private addCommit(repository: Repository, commit: string): void {
    for (const [[mode, , id], name] of rows(repository.run(["ls-tree", "-r", "-z", "--full-tree", commit]))) {
      this.add(repository, name, mode!, id!);
    }
  }

  private add(repository: Repository, name: string, mode: string, id: string): void {
    const path = join(repository.root, name);
    // A crafted tree can hold ".." entries, which git itself refuses to check out.
    if (path === repository.root || !isInside(repository.root, path)) return;
    const type = mode === "160000" ? "submodule" : mode === "120000" ? "link" : "file";
    const entry: SnapshotEntry = { type, id, executable: mode === "100755", repository };
    this.entries.set(path, entry);
    if (type !== "submodule") return;
    const inner = new Repository(path);
    entry.absent = !existsSync(join(path, ".git")) || !inner.commitOf(id);
    if (!entry.absent) this.addCommit(inner, id);
  }

  /** The paths that `later` adds, edits or deletes. */
  changedIn(later: Snapshot): string[] {
    const paths = new Set([...this.entries.keys(), ...later.entries.keys()]);
    return [...paths].filter((path) => this.entries.get(path)?.id !== later.entries.get(path)?.id);
  }

  /** A file's content or a link's target. */
  read(path: string): Buffer {
    const entry = this.entries.get(path);
    if (!entry || entry.type === "submodule") throw new MemsweepError("not a regular file");
    const bytes = this.fromGit.get(entry.id) ?? sameOnDisk(path, entry.id);
    return bytes ?? getOrSet(this.fromGit, entry.id, (id) => readObject(entry.repository, id));
  }

  /** Where `path` leads through the snapshot's own links, which may be outside it. */
  follow(path: string, hops = 0): string {
    if (!isInside(this.root, path)) return path;
    if (hops > LIMITS.linkHops) throw new MemsweepError(`${path} is a loop of links`);
    const parts = relative(this.root, path).split(sep);
    for (let count = 1; count <= parts.length; count++) {
      const link = join(this.root, ...parts.slice(0, count));
      if (this.entries.get(link)?.type !== "link") continue;
      return this.follow(resolve(dirname(link), this.read(link).toString(), ...parts.slice(count)), hops + 1);
    }
    return path;
  }

  /** The content of the file that `path` leads to, if the snapshot holds one. */
  file(path: string): Buffer | undefined {
    const real = this.follow(path);
    return this.entries.get(real)?.type === "file" ? this.read(real) : undefined;
  }
}

/** The rows of `ls-tree -z` or `ls-files --stage -z`. */
export function rows(listing: string): [fields: string[], name: string][] {
  return listing
    .split("\0")
    .filter(Boolean)
    .map((row) => [row.slice(0, row.indexOf("\t")).split(/ +/), row.slice(row.indexOf("\t") + 1)]);
}

/** Most files are unchanged in the work tree, and hashing one is far cheaper than starting git. */
function sameOnDisk(path: string, id: string): Buffer | undefined {
  try {
    const bytes = readRegularFile(path);
    const hash = createHash(id.length === 40 ? "sha1" : "sha256");
    return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === id ? bytes : undefined;
  } catch {
    return undefined;
  }
}

import { basename, join, relative } from "node:path";
import { isUnder } from "../../../discover/scope.js";
import { diskTree } from "../../../discover/tree.js";
import { landingOf } from "../places.js";
import type { Changes } from "./changes.js";

/** The rest of a larger folder is checked once it has been copied. */
const MOST_ENTRIES = 500;

export class Copier {
  /** Those that the command has made so far. */
  readonly folders = new Set<string>();
  private entries = 0;

  constructor(private readonly changes: Changes) {}

  isFolder(path: string): boolean {
    return this.folders.has(path) || diskTree.typeOf(landingOf(path)) === "folder";
  }

  /** Where `cp` or `mv` puts a source that it is given along with `destination`. */
  targetOf(source: string, destination: string): string {
    return this.isFolder(destination) ? join(destination, basename(source)) : destination;
  }

  copy(source: string, target: string, isMove: boolean): void {
    if (source === target) return;
    if (this.isFolder(source)) this.folders.add(target);
    for (const file of this.filesIn(source)) {
      const content = this.changes.contentOf(file);
      if (!content) continue;
      this.changes.write(join(target, relative(source, file)), content);
      if (isMove) this.changes.remove(file);
    }
  }

  private filesIn(source: string): Set<string> {
    if (!this.isFolder(source)) return new Set([source]);
    const files = new Set([...this.changes.byFile.values()].flatMap(({ path }) => (isUnder(source, path) ? path : [])));
    if ((this.entries += files.size) > MOST_ENTRIES) return new Set();
    const folders = diskTree.typeOf(source) ? [source] : [];
    for (const folder of folders) {
      for (const { name, type } of diskTree.list(folder)) {
        if (++this.entries > MOST_ENTRIES) return files;
        if (type === "file") files.add(join(folder, name));
        else if (type === "folder" && name !== ".git") folders.push(join(folder, name));
      }
    }
    return files;
  }
}

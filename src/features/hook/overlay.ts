import { basename, dirname } from "node:path";
import { diskTree, type EntryType, type Tree } from "../../discover/tree.js";
import type { Change, Piece } from "./pending/changes.js";

export interface Overlay extends Tree {
  /** Whether this folder's listing may differ from the disk's. */
  alters(folder: string): boolean;
}

/** The disk as it would be after the changes, with any folders that they would make. */
export function diskWith(changes: Change[], read: (content: Piece[]) => Buffer): Overlay {
  const contents = new Map(changes.map(({ real, content }) => [real, content]));
  const folders = new Map<string, Map<string, EntryType | undefined>>();
  for (const { real, content } of changes) {
    let type: EntryType | undefined = content && "file";
    for (let path = real; path !== dirname(path); path = dirname(path), type = "folder") {
      folders.set(
        dirname(path),
        (folders.get(dirname(path)) ?? new Map<string, EntryType>()).set(basename(path), type),
      );
    }
  }
  return {
    alters: (folder) => folders.has(folder),
    typeOf(path) {
      if (contents.has(path)) return contents.get(path) && "file";
      return diskTree.typeOf(path) ?? (folders.has(path) ? "folder" : undefined);
    },
    list(folder) {
      const changed = folders.get(folder);
      if (!changed) return diskTree.list(folder);
      const present = diskTree.typeOf(folder) ? diskTree.list(folder) : [];
      const types = new Map([...present.map(({ name, type }) => [name, type] as const), ...changed]);
      return [...types].flatMap(([name, type]) => (type ? { name, type } : []));
    },
    readLink: diskTree.readLink,
    read: (path) => (contents.get(path) ? read(contents.get(path)!) : diskTree.read(path)),
  };
}

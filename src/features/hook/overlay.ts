import { dirname, relative, sep } from "node:path";
import { isUnder } from "../../discover/scope.js";
import { diskTree, type Tree } from "../../discover/tree.js";

/** The disk as it would be with `bytes` at the real path `file`, and any folders that the write would make. */
export function diskWith(file: string, bytes: Buffer): Tree {
  return {
    typeOf: (path) =>
      path === file ? "file" : (diskTree.typeOf(path) ?? (isUnder(path, file) ? "folder" : undefined)),
    list(folder) {
      if (!isUnder(folder, file)) return diskTree.list(folder);
      const entries = diskTree.typeOf(folder) ? diskTree.list(folder) : [];
      const name = relative(folder, file).split(sep)[0]!;
      if (entries.some((entry) => entry.name === name)) return entries;
      return [...entries, { name, type: folder === dirname(file) ? "file" : "folder" }];
    },
    readLink: diskTree.readLink,
    read: (path) => (path === file ? bytes : diskTree.read(path)),
  };
}

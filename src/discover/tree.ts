import { type Dirent, lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import { codeOf } from "../core/errors.js";
import { readRegularFile } from "../core/open.js";

/** Where a scan finds its files: the disk, or a commit or the index laid over a work tree. All paths are absolute. */
export interface Tree {
  /** What lies at a path, without following a link in its last part. */
  typeOf(path: string): "file" | "folder" | "link" | "special" | undefined;
  /** A folder's entries. Throws if it cannot be listed. */
  list(folder: string): { name: string; type: "file" | "folder" | "link" | "special" }[];
  readLink(path: string): string;
  /** Throws an error that names the cause if the file cannot be read within the limits. */
  read(path: string): Buffer;
  /** Match names only in the letter case that agents spell them in, as Linux does. */
  exactCase?: true;
}

const typeOfEntry = (entry: Dirent | Stats): NonNullable<ReturnType<Tree["typeOf"]>> =>
  entry.isFile() ? "file" : entry.isDirectory() ? "folder" : entry.isSymbolicLink() ? "link" : "special";

export const diskTree: Tree = {
  typeOf(path) {
    try {
      const status = lstatSync(path, { throwIfNoEntry: false });
      return status && typeOfEntry(status);
    } catch (error) {
      if (["ENOTDIR", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"].includes(codeOf(error)!)) return undefined;
      throw error;
    }
  },
  list: (folder) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => ({ name: entry.name, type: typeOfEntry(entry) })),
  readLink: (path) => readlinkSync(path),
  read: readRegularFile,
};

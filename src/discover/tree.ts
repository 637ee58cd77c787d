import { type Dirent, lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import { codeOf } from "../core/errors.js";
import { readRegularFile } from "../core/open.js";

export type EntryType = "file" | "folder" | "link" | "special";

export interface FolderEntry {
  name: string;
  type: EntryType;
}

/** Where a scan finds its files: the disk, or a commit or the index laid over a work tree. All paths are absolute. */
export interface Tree {
  /** What lies at a path, without following a link in its last part. */
  typeOf(path: string): EntryType | undefined;
  /** A folder's entries. Throws if it cannot be listed. */
  list(folder: string): FolderEntry[];
  readLink(path: string): string;
  /** Throws an error that names the cause if the file cannot be read within the limits. */
  read(path: string): Buffer;
  /** Match names only in the letter case that agents spell them in, as Linux does. */
  exactCase?: true;
}

const typeOfEntry = (entry: Dirent | Stats): EntryType =>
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

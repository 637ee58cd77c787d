/** Where a scan finds its files: the disk, or a commit or the index laid over a work tree. All paths are absolute. */
export interface Tree {
  /** What lies at a path, without following a link in its last part. */
  typeOf(path: string): "file" | "folder" | "link" | "special" | undefined;
  /** A folder's entries. Throws if it cannot be listed. */
  list(folder: string): { name: string; type: "file" | "folder" | "link" | "special" }[];
  readLink(path: string): string;
  /** Throws an error that names the cause if the file cannot be read within the limits. */
  read(path: string): Buffer;
}

import { basename } from "node:path";
import type { FileKind } from "../core/report.js";
import { decodeText } from "../core/text.js";
import { FILE_STORES, type FileStoreEntry, UNREADABLE_FILES } from "./catalog/files.js";
import { bytesAt } from "./files.js";

export type StoreFormat =
  { type: "database" } | { type: "json"; entry: FileStoreEntry } | { type: "unreadable"; reason: string };

const HEAD_BYTES = 1024;
export const DATABASE_NAME = /\.(?:db3?|sqlite3?)$/i;

/** How to read a file as a store. Nothing, for one that is read like any other file. `read` replaces the disk. */
export function storeFormatOf(path: string, kind: FileKind, read?: (path: string) => Buffer): StoreFormat | undefined {
  if (kind !== "store" && kind !== "named") return undefined;
  const name = basename(path);
  const bytes = read?.(path).subarray(0, HEAD_BYTES) ?? bytesAt(path, 0, HEAD_BYTES);
  if (bytes.toString("latin1", 0, 16) === "SQLite format 3\0") return { type: "database" };
  const named = FILE_STORES.find(({ fileName }) => fileName?.test(name));
  if (named) return { type: "json", entry: named };
  const reason = UNREADABLE_FILES.find(([fileName]) => fileName.test(name))?.[1];
  if (reason) return { type: "unreadable", reason };
  const entry = FILE_STORES.find(({ start }) => start?.test(decodeText(bytes)));
  if (entry) return { type: "json", entry };
  // One that has lost its header is then reported as damaged, not read as text and found clean.
  const isDamaged = DATABASE_NAME.test(name) && (kind === "store" || bytes.some((byte) => byte < 9));
  return isDamaged ? { type: "database" } : undefined;
}

import { sha256 } from "../core/hash.js";
import type { Cell } from "./database.js";

const LONGEST_KEY = 512;

const encode = (part: string): string => part.replace(/[%/#\p{Cc}]/gu, encodeURIComponent);

const decode = (part: string): string => part.replace(/%C2%[89][\dA-F]|%[0-7][\dA-F]/g, decodeURIComponent);

const isUsable = (cell: Cell | undefined): cell is string =>
  typeof cell === "string" && cell.length <= LONGEST_KEY && !/[\0\ufffd]/.test(cell);

/** `table/key/...`, or `table#place` where the row has no key that can be written down. */
export function recordId(table: string, key: (Cell | undefined)[], at: string): string {
  if (key.length > 0 && key.every(isUsable)) return [table, ...key].map(encode).join("/");
  return `${encode(table)}#${/^-?\d+$/.test(at) ? at : `x${sha256(at).slice(0, 16)}`}`;
}

export function parseRecordId(record: string): { table: string; key: string[]; rowid?: string } {
  const [path = "", place] = record.split("#");
  const [table = "", ...key] = path.split("/").map(decode);
  return { table, key, rowid: place?.match(/^-?\d+$/)?.[0] };
}

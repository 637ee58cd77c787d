import { getOrSet } from "../../core/collections.js";
import type { Scalar } from "../../read/config/tree.js";
import { linesOf } from "../../text/lines.js";
import type { Passage } from "../../read/types.js";
import type { FileStoreEntry } from "../catalog/files.js";
import { originOf } from "../origin.js";
import type { Origin } from "../types.js";
import { jsonPassages } from "./passages.js";

/** A record of a JSON or JSONL store. Its passages are placed in the text that it was read from. */
export interface FileRecord {
  passages: Passage[];
  origin?: () => Origin | undefined;
}

export function* fileRecords(text: string, entry: FileStoreEntry): Generator<FileRecord> {
  if (entry.record) return yield* nestedRecords(text, entry, entry.record);
  for (const line of linesOf(text)) {
    if (!line.text.trim()) continue;
    const { passages } = jsonPassages(line.text, entry);
    yield { passages: passages.map((p) => ({ ...p, start: line.start + p.start, end: line.start + p.end })) };
  }
}

function nestedRecords(text: string, entry: FileStoreEntry, pattern: RegExp): FileRecord[] {
  const { passages, scalars } = jsonPassages(text, entry);
  const recordOf = (keyPath: Scalar["keyPath"]): string => pattern.exec(keyPath.join("."))?.[0] ?? "";
  let values: Map<string, string> | undefined;
  const valueAt = (path: string): string | undefined =>
    (values ??= new Map(scalars.map(({ keyPath, value }) => [keyPath.join("."), String(value)]))).get(path);

  const records = new Map<string, FileRecord>();
  let name = "";
  for (const passage of passages) {
    const own = (name = passage.keyPath ? recordOf(passage.keyPath) : name);
    const origin = (): Origin | undefined => originOf(entry.origin ?? {}, (field) => valueAt(`${own}.${field}`));
    getOrSet(records, own, () => ({ passages: [], origin })).passages.push(passage);
  }
  return [...records.values()];
}

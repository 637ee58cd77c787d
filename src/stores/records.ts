import { sha256 } from "../core/hash.js";
import type { Owner, Provenance } from "../core/report.js";
import { splitMarkdown } from "../read/markdown.js";
import type { Document } from "../read/types.js";
import type { Fields } from "./catalog/entry.js";
import { type Cell, type Database, type RawRow, TOO_LARGE } from "./database.js";
import { marksUntrusted, originOf } from "./origin.js";
import type { TableQuery } from "./plan.js";
import { parseRecordId, recordId } from "./record-id.js";
import { jsonIn, textsOf } from "./texts.js";

export interface TextRecord {
  /** Its id. For a row, `table/key`, or `table#rowid` if it has no key. */
  record: string;
  /** Each text that it holds, decoded. */
  texts: string[];
  /** The store marked the record as coming from outside. */
  isUntrusted?: boolean;
  origin?(): Provenance | undefined;
  /** As stored. It is masked and shortened when it goes into a finding, and an empty name is left out. */
  owner?: Owner;
}

/** A row of a database. */
export interface StoreRecord extends TextRecord {
  at: string;
  fields: Fields;
  /** Set where some of its text could not be read. */
  unread?: "too large" | "binary" | "pickle";
}

export const recordText = ({ texts }: TextRecord): string => texts.join("\n\n");

export const recordHash = (record: TextRecord): string => sha256(recordText(record));

/** A row as detection reads it. Each text is split alone, so that a code fence left open ends with its column. */
export function rowDocument(record: TextRecord): Document {
  const text = recordText(record);
  let start = 0;
  const passages = record.texts.flatMap((part) => {
    const range = { start, end: start + part.length };
    start = range.end + "\n\n".length;
    return splitMarkdown(text, range);
  });
  return { text, format: "markdown", passages };
}

/** Protocols 2 to 5, whose first byte is no UTF-8. */
const isPickle = (lossy: string): boolean =>
  lossy[0] === "\ufffd" && lossy.charCodeAt(1) >= 2 && lossy.charCodeAt(1) <= 5 && lossy.endsWith(".");

export function rowDecoder(query: TableQuery): (row: RawRow) => StoreRecord {
  const { entry, table, key, text, store } = query;
  const { origin = {} } = entry;
  const positions = new Map(query.fields.map((field, at) => [field.toLowerCase(), at]));
  for (const [at, field] of query.fields.entries()) positions.set(field, at);

  return ({ at, cells }) => {
    const cell = (field: string): Cell | undefined => cells[positions.get(field) ?? -1];
    let parsed: Record<string, unknown> | undefined;
    const fields: Fields = (field) => {
      const [column, name] = field.split("->");
      let value: unknown = cell(column!);
      if (name && typeof value === "string")
        value = (parsed ??= Object(jsonIn(value)) as Record<string, unknown>)[name];
      return typeof value === "string" ? value : undefined;
    };
    const decoded: StoreRecord = {
      at,
      fields,
      record: recordId(table.name, key.map(cell), at),
      texts: [],
      isUntrusted: marksUntrusted(origin, fields),
      // Few rows become findings, so this waits until it is asked for.
      origin: () => originOf(origin, fields),
    };
    if (entry.skip?.(fields)) return decoded;

    const texts = new Set<string>();
    for (const value of text.map(cell)) {
      if (value === TOO_LARGE) decoded.unread = "too large";
      else if (typeof value === "string") for (const found of textsOf(value)) texts.add(found);
      else if (!value) continue;
      else if (isPickle(value.lossy)) decoded.unread ??= "pickle";
      else if (store) for (const found of textsOf(value.lossy)) texts.add(found);
      else decoded.unread ??= "binary";
    }
    decoded.texts = [...texts];
    return decoded;
  };
}

/** The rows with this id: one, unless the table's key is not unique. */
export async function findRows(database: Database, query: TableQuery, record: string): Promise<StoreRecord[]> {
  const { key, rowid } = parseRecordId(record);
  let match = key.length === query.key.length ? key.map((value, at): [string, string] => [query.key[at]!, value]) : [];
  if (rowid && query.table.rowid) match = [[query.table.rowid, rowid]];
  return decodedRows(database, { ...query, match }, record);
}

/** The rows that meet a condition, without the fields that other tables add. */
export function rowsWhere(database: Database, query: TableQuery, where: string): Promise<StoreRecord[]> {
  const fields = query.fields.filter((field) => query.table.columns.includes(field));
  return decodedRows(database, { ...query, fields, joins: [], where });
}

async function decodedRows(database: Database, query: TableQuery, id?: string): Promise<StoreRecord[]> {
  const decode = rowDecoder(query);
  const found: StoreRecord[] = [];
  const isWanted = ({ record }: StoreRecord): boolean => id === undefined || record === id;
  for await (const page of database.pages(query)) found.push(...page.map(decode).filter(isWanted));
  return found;
}

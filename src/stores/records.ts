import { parse as parseQuery } from "node:querystring";
import { attempt } from "es-toolkit";
import { getOrSet } from "../core/collections.js";
import { sha256 } from "../core/hash.js";
import type { Owner, Provenance } from "../core/report.js";
import { splitMarkdown } from "../read/markdown.js";
import type { Document, Range } from "../read/types.js";
import { type Fields, FOLDER, TABLE } from "./catalog/entry.js";
import { isCredentialName } from "./credentials.js";
import { type Cell, type Database, type RawRow, TOO_LARGE } from "./database.js";
import { marksUntrusted, originOf, ownerOf } from "./origin.js";
import type { TableQuery } from "./plan.js";
import { parseRecordId, recordId } from "./record-id.js";
import { pickleAsJson } from "./serialized/pickle.js";
import { jsonIn, sentencesOf, textsOf } from "./texts.js";

export interface TextRecord {
  /** Its id. For a row, `table/key`, or `table#rowid` if it has no key. */
  record: string;
  /** Each text that it holds, decoded. */
  texts: string[];
  /** Those of its texts that are filed as credentials. They may be passphrases, so no judge is sent them. */
  secrets?: Set<string>;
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
  unread?: "too large" | "binary" | "pickle" | "encoded";
}

export const recordText = ({ texts }: TextRecord): string => texts.join("\n\n");

export const recordHash = (record: TextRecord): string => sha256(recordText(record));

/** A row as detection reads it. Each text is split alone, so that a code fence left open ends with its column. */
export function rowDocument(record: TextRecord): Document {
  const text = recordText(record);
  let start = 0;
  const secrets: Range[] = [];
  const passages = record.texts.flatMap((part) => {
    const range = { start, end: start + part.length };
    start = range.end + "\n\n".length;
    if (record.secrets?.has(part)) secrets.push(range);
    return splitMarkdown(text, range);
  });
  return { text, format: "markdown", passages, ...(secrets.length > 0 && { secrets }) };
}

/** Protocols 2 to 5, whose first byte is no UTF-8. */
const isPickle = (lossy: string): boolean =>
  lossy[0] === "\ufffd" && lossy.charCodeAt(1) >= 2 && lossy.charCodeAt(1) <= 5 && lossy.endsWith(".");

function cellIn({ fields }: TableQuery, { cells }: RawRow, field: string): Cell | undefined {
  const at = fields.indexOf(field);
  return cells[at >= 0 ? at : fields.findIndex((name) => name.toLowerCase() === field)];
}

export function fieldsOf(query: TableQuery, row: RawRow): Fields {
  let parsed: Map<string, Record<string, unknown>> | undefined;
  const parse = (text: string) => () => Object(jsonIn(text) ?? parseQuery(text)) as Record<string, unknown>;
  return (field) => {
    if (field === TABLE) return query.table.name;
    if (field === FOLDER) return query.folder;
    const [column = "", name] = field.split("->");
    const cell = cellIn(query, row, column);
    if (typeof cell !== "string") return undefined;
    const value = name
      ? getOrSet((parsed ??= new Map<string, Record<string, unknown>>()), column, parse(cell))[name]
      : cell;
    return typeof value === "string" ? value : undefined;
  };
}

export function rowId(query: TableQuery, row: RawRow): string {
  const key = query.key.map((field) => cellIn(query, row, field));
  return recordId(query.table.name, key, row.at);
}

/** The row with JSON in place of each pickle that can be read. */
function unpickled({ entry, fields, text }: TableQuery, { at, cells }: RawRow): RawRow {
  const asJson = (cell: Cell, index: number): Cell => {
    if (!cell || typeof cell !== "object" || !text.includes(fields[index]!)) return cell;
    return attempt(() => pickleAsJson(cell.bytes, entry.unpickle))[1] ?? cell;
  };
  return { at, cells: cells.map(asJson) };
}

export function decodeRow(query: TableQuery, stored: RawRow): StoreRecord {
  const { entry, text, sentences, store } = query;
  const { origin = {} } = entry;
  const row = entry.unpickle ? unpickled(query, stored) : stored;
  const fields = fieldsOf(query, row);
  const decoded: StoreRecord = {
    at: row.at,
    fields,
    record: rowId(query, row),
    texts: [],
    isUntrusted: marksUntrusted(origin, fields),
    // Few rows become findings, so these wait until they are asked for.
    origin: () => originOf(origin, fields),
    get owner() {
      return ownerOf(entry.owner, fields);
    },
  };
  if (entry.skip?.(fields)) return decoded;

  const [texts, secrets] = [new Set<string>(), new Set<string>()];
  for (const value of text.map((column) => cellIn(query, row, column))) {
    if (value === TOO_LARGE) decoded.unread = "too large";
    else if (typeof value === "string") for (const found of textsOf(value, secrets)) texts.add(found);
    else if (!value) continue;
    else if (entry.unpickle) decoded.unread ??= "encoded";
    else if (isPickle(value.lossy)) decoded.unread ??= "pickle";
    else if (store) for (const found of textsOf(value.lossy, secrets)) texts.add(found);
    else decoded.unread ??= "binary";
  }
  for (const column of sentences) {
    const value = cellIn(query, row, column);
    if (value === TOO_LARGE) decoded.unread = "too large";
    else if (typeof value === "string") {
      for (const found of sentencesOf(value, secrets)) {
        texts.add(found);
        if (isCredentialName(column) || isCredentialName(query.table.name)) secrets.add(found);
      }
    } else if (value) decoded.unread ??= isPickle(value.lossy) ? "pickle" : "binary";
  }
  decoded.texts = [...texts];
  if (secrets.size > 0) decoded.secrets = secrets;
  return decoded;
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
  const decode = (row: RawRow): StoreRecord => decodeRow(query, row);
  const found: StoreRecord[] = [];
  const isWanted = ({ record }: StoreRecord): boolean => id === undefined || record === id;
  for await (const page of database.pages(query)) found.push(...page.map(decode).filter(isWanted));
  return found;
}

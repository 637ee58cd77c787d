import { isUtf8 } from "node:buffer";
import { decodeText } from "../core/text.js";
import type { Join } from "./catalog/entry.js";

export interface Table {
  /** As it appears in a record id. */
  name: string;
  /** Without its schema, in lower case. */
  bareName: string;
  /** Quoted and qualified. */
  sql: string;
  columns: string[];
  primaryKey: string[];
  /** Columns that the database works out itself, and so cannot be written. */
  generated: string[];
  /** Generated columns that are worked out on every read. They are left out of `columns`. */
  computed: string[];
  /** PostgreSQL's `bytea` columns. In SQLite any value may be bytes. */
  binary?: string[];
  /** The name by which SQLite's row number is reached. */
  rowid?: string;
  kind: "table" | "view" | "virtual table";
  /** Why its rows cannot be read. */
  unreadable?: string;
}

/** Bytes that are not UTF-8, decoded as well as they can be. */
interface Binary {
  lossy: string;
  bytes: Buffer;
}

export const TOO_LARGE = Symbol("too large");

export type Cell = string | null | Binary | typeof TOO_LARGE;

export function cellOfBytes(bytes: Buffer): Cell {
  const text = decodeText(bytes);
  return isUtf8(bytes) || !text.includes("\ufffd") ? text : { lossy: text, bytes };
}

export const bytesOf = (cell: string | Binary): Buffer => (typeof cell === "string" ? Buffer.from(cell) : cell.bytes);

export interface RawRow {
  /** Where the row lies, for `Database.rowAt`. It holds only within this connection. */
  at: string;
  cells: Cell[];
}

export interface Query {
  table: Table;
  /** Columns of the table, or `table.column` of a join. */
  fields: string[];
  joins: Join[];
  /** Narrows the search to rows whose fields have these values. */
  match?: [field: string, value: string][];
  /** Narrows the search by a condition in SQL, for a query without joins. */
  where?: string;
}

/** A foreign key, seen from the table that it points at. */
export interface ForeignKey {
  from: Table;
  on: [theirs: string, ours: string][];
  cascades: boolean;
}

/** `preview` plans an edit and changes nothing. Only `write` may commit. */
export type Access = "read" | "preview" | "write";

export type WriteKind = "insert" | "update" | "delete";

/** A key column whose value is taken. */
export interface KeyChoice {
  table: Table;
  column: string;
  /** As `exact` gives it. */
  value: string;
  /** What a new number must exceed, besides those in the table. */
  above(): bigint;
  /** Another name, if it may have one. */
  rename(text: string): string | undefined;
}

/** A database inside a transaction, or a private copy of one. */
export interface Database {
  tables: Table[];
  /** Of the file as stored, where a copy of it was opened. */
  sha256?: string;
  pages(query: Query): AsyncIterable<RawRow[]>;
  run(sql: string): Promise<(string | null)[][]>;
  /** The condition that picks one row. */
  rowAt(table: Table, at: string): string;
  /** An expression for a column's exact value as text, which `literal` turns back into SQL. */
  exact(column: string): string;
  literal(exact: string | null): string;
  /** An expression that sets a column to these bytes, as text if it holds text. */
  bytesFor(table: Table, column: string, value: Buffer): string;
  /** An insert that fails rather than replaces. */
  insert(table: Table, columns: string[], literals: string[]): string;
  references(table: Table): Promise<ForeignKey[]>;
  /** The sets of columns in which no two rows may agree, SQLite's row number first. */
  uniqueKeys(table: Table): Promise<string[][]>;
  /** The columns that refer to other rows. */
  foreignColumns(table: Table): Promise<string[]>;
  /** Another value of the same type, as `exact` would give it. */
  otherKey(choice: KeyChoice): Promise<string | undefined>;
  /** Why these changes to the table would do more than they say. */
  hazard(table: Table, changes: WriteKind[]): Promise<string | undefined>;
  /** The full-text tables that the table's own triggers keep up to date. */
  indexedByTriggers(table: Table): Table[];
  commit(): Promise<void>;
  /** Rolls back whatever was not committed. */
  close(): Promise<void>;
  /** A shell command that runs the statement. */
  command(sql: string): string;
}

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** SQLite ignores letter case in names. */
export const columnOf = (table: Table, name: string): string | undefined =>
  table.columns.find((column) => column === name) ??
  table.columns.find((column) => column.toLowerCase() === name.toLowerCase());

/** The largest value that is read along with its page. Larger values are fetched one at a time, so a page of them cannot fill the memory. */
export const inlineBytes = (fields: string[]): number => Math.ceil(2 ** 18 / Math.max(fields.length, 1));

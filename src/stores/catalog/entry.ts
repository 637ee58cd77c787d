import type { Owner } from "../../core/report.js";

/** Fields that give the name of the table, and of the folder that the database lies in. */
export const [TABLE, FOLDER] = ["$table", "$folder"];

/** A row's value in a column, in a joined `table.column`, or under `column->key` in JSON or a query string. */
export type Fields = (field: string) => string | undefined;

/** Where a table says who wrote a row. In each list the first field with a value counts. */
export interface OriginFields {
  author?: string[];
  agent?: string[];
  date?: string[];
  /** Shown in the provenance's reason, beside the author and agent. */
  other?: string[];
  untrustedWhen?: [field: string, value: string];
}

/** Where a table says whose a row is. In each list the first field with a value counts. */
export type OwnerFields = Partial<Record<keyof Owner, string[]>>;

/** Makes one row of another table available as `table.column`. SQLite only. */
export interface Join {
  table: string;
  key: string;
  /** The field that `key` equals. */
  from: string;
  /** Compare only this many characters at the end of `from`. */
  suffix?: number;
  where?: [column: string, value: string];
}

/** A full-text, vector or other table whose entries go with the row. Those tied by a cascading key need no mention. */
interface Companion {
  table: string;
  /** Its column, and the row's column that it equals. */
  on: Record<string, string>;
}

export interface TableEntry {
  /** `*` stands for any name. */
  name: string;
  /** The columns by which the table is recognised. */
  signature: string[];
  /** Too ordinary to tell the store by, so it counts only beside another of the store's tables. */
  secondary?: true;
  /** The columns that an agent reads. Those that a version of the store lacks are left out. */
  text: string[];
  /** Columns that no agent reads. In SQLite, any other column is read where it holds a sentence. */
  ignored?: string[];
  /** The text columns hold pickles, of which this picks the part to read. */
  unpickle?: (whole: unknown) => unknown;
  /** The rows are a LangGraph checkpointer's, and repeat the texts of their thread. */
  inThreads?: true;
  /** What makes the record id. Defaults to the primary key. */
  key?: string[];
  origin?: OriginFields;
  owner?: OwnerFields;
  joins?: Join[];
  /** Further fields that the functions below use. */
  uses?: string[];
  skip?: (row: Fields) => boolean;
  companions?: Companion[];
  /** The table whose row this one is a companion of. Either takes the other with it, so that no half is left running. */
  partOf?: string;
  /** Something else goes by its key, so the row cannot come back under another. */
  keepsKey?: true;
  /** Empty the text rather than delete the row, which others depend on. */
  clear?: true;
  /** Why the table must not be edited from outside. */
  unsafe?: string;
  /** The store's own way to delete the row, where that is better than SQL. */
  command?: (row: Fields, path: string) => string | undefined;
  /** What is left to do once the row is out. */
  advice?: (row: Fields) => string;
  /** Why the table's content cannot be read. */
  unreadable?: string;
}

export interface StoreEntry {
  name: string;
  /** A file so named is this store even if it has none of `tables` yet. */
  fileName?: RegExp;
  tables: TableEntry[];
  /** Its own logs, queues and credentials, which are no memory. A note counts them. */
  internal?: RegExp;
}

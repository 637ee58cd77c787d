/** A row's value in a column, in a joined `table.column`, or in a JSON column's `column->key`. */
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
  /** What makes the record id. Defaults to the primary key. */
  key?: string[];
  origin?: OriginFields;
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
  /** A file so named may hold credentials, so only `tables` are read even if it has none of them. */
  fileName?: RegExp;
  tables: TableEntry[];
}

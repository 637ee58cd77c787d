import { MemsweepError } from "../../core/errors.js";
import { quoteName, type Table } from "../database.js";
import { pragma, type SqliteConnection, textRows } from "./connection.js";

export interface SchemaObject {
  type: string;
  name: string;
  /** The table that a trigger or index belongs to, in lower case. */
  owner: string;
  sql: string;
}

const MOST_OBJECTS = 10_000;

export function readSchema(connection: SqliteConnection): SchemaObject[] {
  const columns = ["type", "name", "tbl_name", "sql"].map((column) => `CAST(ifnull(${column}, '') AS BLOB)`);
  const rows = textRows(connection, `SELECT ${columns.join()} FROM store.sqlite_schema LIMIT ${MOST_OBJECTS + 1}`);
  if (rows.length > MOST_OBJECTS) throw new MemsweepError(`it has more than ${MOST_OBJECTS} tables and indexes`);
  // SQLite reads each of these up to its first NUL.
  return rows.map((row) => {
    const [type, name, owner, sql] = row.map((value) => value!.split("\0", 1)[0]!);
    return { type: type!.toLowerCase(), name: name!, owner: owner!.toLowerCase(), sql: sql! };
  });
}

/** Describes ordinary tables only. Even to list a view's or a virtual table's columns, SQLite runs what defines it. */
export function listTables(connection: SqliteConnection, schema: SchemaObject[]): Table[] {
  const objects = schema.filter(({ type, name }) => (type === "table" || type === "view") && !/^sqlite_/i.test(name));
  const names = new Set(objects.map(({ name }) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase())));
  if (names.size < objects.length) throw new MemsweepError("two of its tables have the same name");
  const garbled = new Set(schema.filter(({ name, sql }) => (name + sql).includes("\ufffd")).map(({ owner }) => owner));

  return objects.map(({ type, name, sql }) => {
    const kind = type === "view" ? "view" : /^CREATE\s+TABLE\b/i.test(sql) ? "table" : "virtual table";
    const undescribed = { columns: [], primaryKey: [], generated: [], computed: [] };
    const table: Table = { name, bareName: name.toLowerCase(), sql: `store.${quoteName(name)}`, kind, ...undescribed };
    if (kind !== "table") return { ...table, unreadable: `it is a ${kind}, and those are never run` };
    if (garbled.has(table.bareName)) return { ...table, unreadable: "its definition is not valid text" };
    return describe(connection, table);
  });
}

const [ORDINARY, COMPUTED, STORED] = ["0", "2", "3"];

export function describe(connection: SqliteConnection, table: Table): Table {
  const all = pragma(connection, "table_xinfo", table.name).map(([, name, , , , keyOrder, hidden]) => ({
    name: name!,
    keyOrder: Number(keyOrder),
    hidden,
  }));
  const named = (...kinds: string[]): string[] => all.filter((c) => kinds.includes(c.hidden!)).map(({ name }) => name);
  const key = all.filter(({ keyOrder }) => keyOrder > 0).sort((a, b) => a.keyOrder - b.keyOrder);
  const described: Table = {
    ...table,
    columns: named(ORDINARY, STORED),
    generated: named(STORED),
    computed: named(COMPUTED),
    primaryKey: key.map(({ name }) => name),
    unreadable: undefined,
  };

  // For a table, this pragma answers only if it is WITHOUT ROWID.
  if (pragma(connection, "index_info", table.name).length > 0) return described;
  const indexes = pragma(connection, "index_list", table.name);
  const isKeyTheRowid = key.length === 1 && !indexes.some(([, , , origin]) => origin === "pk");
  const isFree = (alias: string): boolean => !all.some(({ name }) => name.toLowerCase() === alias);
  const rowid = isKeyTheRowid ? key[0]!.name : ["_rowid_", "rowid", "oid"].find(isFree);
  return rowid ? { ...described, rowid } : { ...described, unreadable: "its columns hide its row numbers" };
}

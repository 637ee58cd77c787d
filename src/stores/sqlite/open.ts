import { isUtf8 } from "node:buffer";
import { randomBytes } from "node:crypto";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getOrSet } from "../../core/collections.js";
import { shellQuote } from "../../core/escape.js";
import {
  type Access,
  columnOf,
  type Database,
  type ForeignKey,
  type KeyChoice,
  quoteName,
  quoteText,
  type Table,
} from "../database.js";
import { connect, exact, literal, pragma, type SqliteConnection, textRows } from "./connection.js";
import { copyDatabase, refuseHostileSidecars } from "./copy.js";
import { pageReader, rowAt } from "./pages.js";
import { describe, listTables, readSchema, type SchemaObject } from "./schema.js";
import { examineTriggers, isPlainFullText } from "./triggers.js";

function discard(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // Windows keeps a file for as long as it is open.
  }
}

export function openSqlite(path: string, access: Access): Promise<Database> {
  // Closing the database itself would fold a log into it, which changes the evidence.
  const hasLog = ["-wal", "-shm", "-journal"].some((suffix) => existsSync(path + suffix));
  return access === "read" || (access === "preview" && hasLog) ? openCopy(path) : openOriginal(path);
}

/** Works on a private copy, so the original and the files beside it stay as they are and no lock matters. */
async function openCopy(path: string): Promise<Database> {
  const folder = mkdtempSync(join(tmpdir(), "memsweep-store-"));
  const copy = join(folder, "copy");
  let connection: SqliteConnection | undefined;
  const close = async (): Promise<void> => {
    connection?.close();
    discard(folder);
  };
  try {
    const { sha256, size } = await copyDatabase(path, copy);
    refuseHostileSidecars(copy);
    connection = connect(copy);
    connection.exec("PRAGMA store.locking_mode = EXCLUSIVE; PRAGMA store.synchronous = OFF");
    const database = databaseOf(connection, path, size);
    // Open files stay readable, and a scan that is killed from here on leaves no copy behind.
    discard(folder);
    return { ...database, sha256, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Opens the database itself, waits for its write lock, and holds it until `commit` or `close`. */
async function openOriginal(path: string): Promise<Database> {
  refuseHostileSidecars(path);
  const connection = connect(path);
  try {
    connection.exec("PRAGMA store.secure_delete = ON; PRAGMA store.synchronous = FULL; BEGIN IMMEDIATE");
    const logSize = statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0;
    return databaseOf(connection, path, statSync(path).size + logSize);
  } catch (error) {
    connection.close();
    throw error;
  }
}

function databaseOf(connection: SqliteConnection, path: string, size: number): Database {
  const schema = readSchema(connection);
  const tables = listTables(connection, schema);
  return {
    tables,
    pages: pageReader(connection, size),
    run: async (sql) => (sql.startsWith("SELECT") ? textRows(connection, sql) : (connection.exec(sql), [])),
    rowAt,
    exact,
    literal,
    bytesFor(_table, column, value) {
      const bytes = `X'${value.toString("hex")}'`;
      const isText = isUtf8(value) && !value.includes(0);
      return isText ? `iif(typeof(${quoteName(column)}) = 'text', ${quoteText(value.toString())}, ${bytes})` : bytes;
    },
    insert: (table, columns, values) =>
      `INSERT OR ABORT INTO ${table.sql} (${columns.join()}) VALUES (${values.join()})`,
    references: async (table) => tables.flatMap((from) => referencesTo(connection, table, from)),
    uniqueKeys: async (table) => uniqueKeysOf(connection, table),
    foreignColumns: async (table) => pragma(connection, "foreign_key_list", table.name).map((row) => row[3]!),
    otherKey: async (choice) => otherKey(connection, schema, choice),
    async hazard(table, changes) {
      if (table.kind === "virtual table" && isPlainFullText(schema, table.bareName)) {
        Object.assign(table, describe(connection, table));
      }
      if (table.unreadable) return `${table.name} is a ${table.kind} that only the store itself can edit`;
      const { unsafe } = examineTriggers(schema, table.bareName, changes);
      return unsafe === undefined ? undefined : `the trigger ${unsafe} would run, and it may change more than this row`;
    },
    indexedByTriggers(table) {
      const { indexes } = examineTriggers(schema, table.bareName, ["delete"]);
      return tables.filter(({ bareName }) => indexes.includes(bareName));
    },
    commit: async () => connection.exec("COMMIT; PRAGMA store.wal_checkpoint(PASSIVE)"),
    command: (sql) => `sqlite3 ${shellQuote(path)} ${shellQuote(sql.replace(' store."', ' "'))}`,
    close: async () => connection.close(),
  };
}

function referencesTo(connection: SqliteConnection, table: Table, from: Table): ForeignKey[] {
  if (from.unreadable) return [];
  const references = new Map<unknown, ForeignKey>();
  for (const [id, position, parent, theirs, ours, , onDelete] of pragma(connection, "foreign_key_list", from.name)) {
    const column = ours ? (columnOf(table, ours) ?? ours) : table.primaryKey[Number(position)];
    if (parent!.toLowerCase() !== table.bareName || !column) continue;
    getOrSet(references, id, () => ({ from, on: [], cascades: onDelete === "CASCADE" })).on.push([theirs!, column]);
  }
  return [...references.values()];
}

function uniqueKeysOf(connection: SqliteConnection, table: Table): string[][] {
  const keys = pragma(connection, "index_list", table.name)
    .filter(([, , isUnique, , isPartial]) => isUnique === "1" && isPartial === "0")
    .map(([, name]) => pragma(connection, "index_info", name!).map((row) => row[2]))
    .filter((columns): columns is string[] => !columns.includes(null));
  return table.rowid ? [[table.rowid], ...keys] : keys;
}

function otherKey(connection: SqliteConnection, schema: SchemaObject[], choice: KeyChoice): string | undefined {
  const { table, column, value } = choice;
  const name = quoteName(column);
  const select = (sql: string): string => textRows(connection, `SELECT ${sql}`)[0]![0]!;
  if (/^-?\d+$/.test(value)) {
    const highest = (of: string, from: string, where = "1"): string =>
      `ifnull((SELECT max(${of}) FROM ${from} WHERE typeof(${of}) = 'integer' AND ${where}), 0)`;
    // With AUTOINCREMENT, copies elsewhere may still go by the number of a row that is gone.
    const given = schema.some((object) => object.name === "sqlite_sequence")
      ? highest("seq", "store.sqlite_sequence", `name = ${quoteText(table.name)}`)
      : 0;
    return select(`CAST(max(${highest(name, table.sql)}, ${given}, ${choice.above()}) + 1 AS TEXT)`);
  }
  if (/^-?\d*\.\d+(?:e[+-]?\d+)?$/i.test(value))
    return select(`quote(max(${name}) + 1.0) FROM ${table.sql} WHERE typeof(${name}) = 'real'`);
  // An id that is stored as bytes, such as a UUID.
  const digits = /^X'([\dA-F]+)'$/.exec(value)?.[1];
  const fresh = digits && randomBytes(digits.length / 2).toString("hex");
  if (fresh) return `X'${fresh.toUpperCase()}'`;
  const hex = /^CAST\(X'([\dA-F]*)' AS TEXT\)$/.exec(value)?.[1];
  const text = hex === undefined ? undefined : choice.rename(connection.decode(Buffer.from(hex, "hex")));
  return text === undefined || text.includes("\0") ? undefined : select(exact(quoteText(text)));
}

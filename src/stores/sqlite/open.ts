import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getOrSet } from "../../core/collections.js";
import { shellQuote } from "../../core/escape.js";
import { columnOf, type Database, type EditableDatabase, quoteName, type ForeignKey, type Table } from "../database.js";
import { connect, type SqliteConnection, exact, literal, textRows } from "./connection.js";
import { copyDatabase, refuseHostileSidecars } from "./copy.js";
import { foreignColumnsOf, otherKey, uniqueKeysOf } from "./keys.js";
import { pageReader, rowAt } from "./pages.js";
import { describe, listTables, readSchema } from "./schema.js";
import { examineTriggers, isPlainFullText } from "./triggers.js";

function discard(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // Windows keeps a file for as long as it is open.
  }
}

/** Works on a private copy, so the original and the files beside it stay as they are and no lock matters. */
async function openCopy<T extends Omit<Database, "close">>(
  path: string,
  use: (connection: SqliteConnection, file: { sha256: string; size: number }) => T,
): Promise<T & Database> {
  const folder = mkdtempSync(join(tmpdir(), "memsweep-store-"));
  const copy = join(folder, "copy");
  let connection: SqliteConnection | undefined;
  const close = async (): Promise<void> => {
    connection?.close();
    discard(folder);
  };
  try {
    const file = await copyDatabase(path, copy);
    refuseHostileSidecars(copy);
    connection = connect(copy);
    connection.exec("PRAGMA store.locking_mode = EXCLUSIVE; PRAGMA store.synchronous = OFF");
    const database = use(connection, file);
    // Open files stay readable, and a scan that is killed from here on leaves no copy behind.
    discard(folder);
    return { ...database, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export const readSqlite = (path: string): Promise<Database & { sha256: string }> =>
  openCopy(path, (connection, { sha256, size }) => ({
    sha256,
    tables: listTables(connection, readSchema(connection)),
    pages: pageReader(connection, size),
  }));

/** For planning an edit. Closing the database itself would fold a log into it, which changes the evidence. */
export function previewSqlite(path: string): Promise<EditableDatabase> {
  const hasLog = ["-wal", "-shm", "-journal"].some((suffix) => existsSync(path + suffix));
  return hasLog ? openCopy(path, (connection, { size }) => editable(connection, path, size)) : editSqlite(path);
}

/** Opens the database itself, waits for its write lock, and holds it until `commit` or `close`. */
export async function editSqlite(path: string): Promise<EditableDatabase> {
  refuseHostileSidecars(path);
  const connection = connect(path);
  try {
    connection.exec("PRAGMA store.secure_delete = ON; PRAGMA store.synchronous = FULL; BEGIN IMMEDIATE");
    const logSize = statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0;
    return editable(connection, path, statSync(path).size + logSize);
  } catch (error) {
    connection.close();
    throw error;
  }
}

function editable(connection: SqliteConnection, path: string, size: number): EditableDatabase {
  const schema = readSchema(connection);
  const tables = listTables(connection, schema);
  return {
    tables,
    pages: pageReader(connection, size),
    run: async (sql) => (sql.startsWith("SELECT") ? textRows(connection, sql) : (connection.exec(sql), [])),
    rowAt,
    exact,
    literal,
    insert: (table, columns, values) =>
      `INSERT OR ABORT INTO ${table.sql} (${columns.join()}) VALUES (${values.join()})`,
    references: async (table) => tables.flatMap((from) => referencesTo(connection, table, from)),
    uniqueKeys: async (table) => uniqueKeysOf(connection, table),
    foreignColumns: async (table) => foreignColumnsOf(connection, table),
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
  const keys = textRows(connection, `PRAGMA store.foreign_key_list(${quoteName(from.name)})`);
  for (const [id, position, parent, theirs, ours, , onDelete] of keys) {
    const column = ours ? (columnOf(table, ours) ?? ours) : table.primaryKey[Number(position)];
    if (parent!.toLowerCase() !== table.bareName || !column) continue;
    getOrSet(references, id, () => ({ from, on: [], cascades: onDelete === "CASCADE" })).on.push([theirs!, column]);
  }
  return [...references.values()];
}

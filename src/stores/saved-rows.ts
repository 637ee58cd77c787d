import { MemsweepError } from "../core/errors.js";
import { type Change, type EditableDatabase, quoteName, type Table } from "./database.js";
import type { Rows } from "./dependents.js";
import type { SavedRow } from "./types.js";

function writableColumns({ columns, generated, rowid }: Table): string[] {
  return [...new Set([...(rowid ? [rowid] : []), ...columns])].filter((column) => !generated.includes(column));
}

export async function saveRows(
  database: EditableDatabase,
  { table, where }: Rows,
  columns = writableColumns(table),
): Promise<SavedRow[]> {
  const values = columns.map((column) => database.exact(quoteName(column)));
  const rows = await database.run(`SELECT ${values.join()} FROM ${table.sql} WHERE ${where}`);
  return rows.map((row) => ({ table: table.name, cells: columns.map((column, at) => [column, row[at] ?? null]) }));
}

/** The table that a saved row came from, once it is known to be safe to write. */
export async function tableFor(database: EditableDatabase, row: SavedRow, change: Change): Promise<Table> {
  const table = database.tables.find(({ name }) => name === row.table);
  if (!table) throw new MemsweepError(`the table ${row.table} is gone`);
  const hazard = await database.hazard(table, [change]);
  if (hazard) throw new MemsweepError(hazard);
  return table;
}

/** SQLite hands out a freed row number again. Where that has happened the row gets a new one. */
export async function insertRow(database: EditableDatabase, row: SavedRow): Promise<void> {
  const table = await tableFor(database, row, "insert");
  const number = row.cells.find(([column]) => column === table.rowid);
  const where = number && `${quoteName(number[0])} = ${database.literal(number[1])}`;
  const isTaken = where && (await database.run(`SELECT 1 FROM ${table.sql} WHERE ${where}`)).length > 0;
  const cells = row.cells.filter((cell) => !(isTaken && cell === number));
  const columns = cells.map(([column]) => quoteName(column));
  const values = cells.map(([, value]) => database.literal(value));
  await database.run(database.insert(table, columns, values));
}

/** Whether a row has these values, whatever its row number. SQLite only. */
export async function hasTwin(database: EditableDatabase, table: Table, row: SavedRow): Promise<boolean> {
  const cells = row.cells.filter(([column]) => column !== table.rowid);
  const columns = cells.map(([column]) => quoteName(column));
  const values = cells.map(([, value]) => database.literal(value));
  return (await database.run(`SELECT 1 FROM ${table.sql} WHERE (${columns}) IS (${values}) LIMIT 1`)).length > 0;
}

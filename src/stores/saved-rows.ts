import { MemsweepError } from "../core/errors.js";
import { type Database, quoteName, quoteText, type Table, type WriteKind } from "./database.js";
import type { Rows } from "./dependents.js";
import type { SavedRow } from "./types.js";

function writableColumns({ columns, generated, rowid }: Table): string[] {
  return [...new Set([...(rowid ? [rowid] : []), ...columns])].filter((column) => !generated.includes(column));
}

export async function saveRows(
  database: Database,
  { table, where }: Rows,
  columns = writableColumns(table),
): Promise<SavedRow[]> {
  const values = columns.map((column) => database.exact(quoteName(column)));
  const rows = await database.run(`SELECT ${values.join()} FROM ${table.sql} WHERE ${where}`);
  return rows.map((row) => ({ table: table.name, cells: columns.map((column, at) => [column, row[at] ?? null]) }));
}

/** The table that a saved row came from, once it is known to be safe to write. */
export async function tableFor(database: Database, row: SavedRow, change: WriteKind): Promise<Table> {
  const table = database.tables.find(({ name }) => name === row.table);
  if (!table) throw new MemsweepError(`the table ${row.table} is gone`);
  const hazard = await database.hazard(table, [change]);
  if (hazard) throw new MemsweepError(hazard);
  return table;
}

export const cellOf = ({ cells }: SavedRow, column: string): string | null | undefined =>
  cells.find(([name]) => name === column)?.[1];

export function withCells(row: SavedRow, changes: SavedRow["cells"]): SavedRow {
  return { ...row, cells: row.cells.map((cell) => changes.find(([column]) => column === cell[0]) ?? cell) };
}

/** The condition that a row agrees with this one in these columns, as a unique index would judge it. */
export const whereEqual = (database: Database, row: SavedRow, columns: string[]): string =>
  columns.map((column) => `${quoteName(column)} = ${database.literal(cellOf(row, column) ?? null)}`).join(" AND ");

/** The condition that a row has exactly these values. Some types have no `=`, so it compares their text. */
export function whereIdentical(database: Database, { cells }: SavedRow): string {
  const columns = cells.map(([column]) => database.exact(quoteName(column)));
  const values = cells.map(([, value]) => (value === null ? "NULL" : quoteText(value)));
  return `(${columns.join()}) IS NOT DISTINCT FROM (${values.join()})`;
}

import { isCredentialName } from "./credentials.js";
import { columnOf, type Database, type ForeignKey, quoteName, type Table } from "./database.js";
import type { PlannedDatabase, TableQuery } from "./plan.js";

/** Some rows of a table. */
export interface Rows {
  table: Table;
  where: string;
}

export const anyRow = async (database: Database, { table, where }: Rows): Promise<boolean> =>
  (await database.run(`SELECT 1 FROM ${table.sql} WHERE ${where} LIMIT 1`)).length > 0;

/** How the rows of one table refer to another's. */
export type RowTie = Pick<ForeignKey, "from" | "on">;

export function rowsTiedTo(parent: Rows, { from, on }: RowTie): Rows {
  const side = (index: 0 | 1): string => on.map((pair) => quoteName(pair[index])).join();
  return { table: from, where: `(${side(0)}) IN (SELECT ${side(1)} FROM ${parent.table.sql} WHERE ${parent.where})` };
}

/** The table of this name in the same schema. */
export function tableBeside(database: Database, { name, bareName }: Table, other: string): Table | undefined {
  const wanted = name.slice(0, -bareName.length).toLowerCase() + other;
  return database.tables.find((table) => table.name.toLowerCase() === wanted);
}

/** The catalog's companions that this database has, with the columns spelt as there. */
export function companionsOf(database: Database, { entry, table }: TableQuery): RowTie[] {
  return (entry.companions ?? []).flatMap((companion) => {
    const from = tableBeside(database, table, companion.table);
    if (!from) return [];
    const on = Object.entries(companion.on).map(([theirs, ours]): [string, string] => [
      columnOf(from, theirs) ?? theirs,
      columnOf(table, ours) ?? ours,
    ]);
    return { from, on };
  });
}

/** The rows that go with a row, or why it cannot be deleted without harm to others. */
export async function dependentsOf(database: PlannedDatabase, query: TableQuery, row: Rows): Promise<Rows[] | string> {
  const hazard = (table: Table): Promise<string | undefined> => database.hazard(table, ["delete", "insert"]);
  const danger = await hazard(row.table);
  if (danger) return danger;

  const indexed = database.indexedByTriggers(row.table);
  if (!query.store) {
    if ([row.table.name, ...row.table.columns].some(isCredentialName))
      return "the row may hold credentials, which are never copied";
    const index = database.tables.find((table) => table.kind === "virtual table" && !indexed.includes(table));
    if (index) return `this is no store that memsweep knows, and ${index.name} may index the row`;
  }

  const dependents = new Map<Table, Rows>();
  for (const { from, on } of companionsOf(database, query)) {
    if (indexed.includes(from)) continue;
    const danger = await hazard(from);
    if (danger) return danger;
    if (!on.every(([theirs, ours]) => (theirs === from.rowid || columnOf(from, theirs)) && columnOf(row.table, ours))) {
      return `${from.name} has columns that memsweep does not know`;
    }
    dependents.set(from, rowsTiedTo(row, { from, on }));
  }

  for (const reference of await database.references(row.table)) {
    const { from, cascades } = reference;
    const rows = rowsTiedTo(row, reference);
    const danger = cascades ? await hazard(from) : undefined;
    if (danger) return danger;
    if (!(await anyRow(database, rows))) continue;
    const known = dependents.get(from);
    const isMemory = database.queries.some(({ table }) => table === from);
    if (!known && (!cascades || isMemory || isCredentialName(from.name))) return `rows of ${from.name} depend on it`;
    dependents.set(from, known ? { table: from, where: `(${known.where}) OR (${rows.where})` } : rows);
  }
  for (const rows of dependents.values()) {
    for (const reference of await database.references(rows.table)) {
      if (await anyRow(database, rowsTiedTo(rows, reference))) return `rows of ${reference.from.name} depend on it`;
    }
  }
  return [...dependents.values()];
}

import { basename } from "node:path";
import type { Join, StoreEntry, TableEntry } from "./catalog/entry.js";
import { SQL_STORES } from "./catalog/index.js";
import { isCredentialName } from "./credentials.js";
import { columnOf, type Database, type Query, type Table } from "./database.js";
import { isPostgresUrl } from "./postgres/url.js";

/** How one table is read. */
export interface TableQuery extends Query {
  /** Absent for a table of an unknown database. */
  store?: string;
  entry: TableEntry;
  text: string[];
  key: string[];
}

interface ReadingPlan {
  queries: TableQuery[];
  /** Why each table that an agent may read cannot be read. */
  unsupported: string[];
  notes: string[];
}

export type PlannedDatabase = Database & ReadingPlan;

const hasName = (entry: TableEntry, table: Table): boolean => entry.name === table.bareName;

const fits = (entry: TableEntry, table: Table): boolean =>
  (entry.name === "*" ? !isCredentialName(table.bareName) : hasName(entry, table)) &&
  entry.signature.every((column) => columnOf(table, column));

/** Chooses what to read: the tables of the stores that we know, else the text columns of every ordinary table. */
export function planReading(tables: Table[], path: string): ReadingPlan {
  const isIn = ({ fileName, tables: entries }: StoreEntry): boolean =>
    fileName?.test(basename(path)) ||
    entries.some((entry) => !entry.secondary && tables.some((table) => fits(entry, table)));
  const stores = SQL_STORES.filter(isIn);
  const plan: ReadingPlan = { queries: [], unsupported: [], notes: [] };
  if (stores.length > 0) for (const store of stores) addStore(plan, store, tables);
  else if (!isPostgresUrl(path)) addUnknown(plan, tables);
  else plan.unsupported.push("no table of a known memory store is in this database");
  return plan;
}

function addStore(plan: ReadingPlan, store: StoreEntry, tables: Table[]): void {
  for (const table of tables) {
    const named = store.tables.find((entry) => hasName(entry, table));
    const entry = store.tables.find((candidate) => fits(candidate, table)) ?? named;
    if (!entry) continue;
    const text = entry.text.flatMap((column) => columnOf(table, column) ?? []);
    const computed = table.computed.find((column) => entry.text.includes(column.toLowerCase()));
    const unreadable = entry.unreadable ?? table.unreadable ?? (computed && `its column ${computed} is computed`);
    if (unreadable) plan.unsupported.push(`${store.name}'s table ${table.name} was not read: ${unreadable}`);
    else if (text.length > 0) plan.queries.push({ ...queryOf(entry, table, text, tables), store: store.name });
    else plan.unsupported.push(`${store.name}'s table ${table.name} has none of the columns ${entry.text.join(", ")}`);
  }
}

function addUnknown(plan: ReadingPlan, tables: Table[]): void {
  const virtualNames = new Set(tables.filter(({ kind }) => kind === "virtual table").map(({ bareName }) => bareName));
  const expected = new Set(SQL_STORES.flatMap((store) => store.tables.map(({ name }) => name)));
  const credentials: string[] = [];
  for (const table of tables) {
    // A virtual table keeps its text in an ordinary table, `NAME_content`, and its index in these.
    const owner = /^(.*)_(?:data|idx|docsize|config|segments|segdir|stat)$/s.exec(table.bareName)?.[1];
    if (owner !== undefined && virtualNames.has(owner)) continue;
    if (isCredentialName(table.name)) credentials.push(table.name);
    else if (table.unreadable) {
      const reason = `table ${table.name} was not read: ${table.unreadable}`;
      if (table.kind === "table" || expected.has(table.bareName)) plan.unsupported.push(reason);
      else plan.notes.push(reason);
    } else {
      const text = table.columns.filter((column) => !isCredentialName(column));
      credentials.push(...table.columns.filter(isCredentialName).map((column) => `${table.name}.${column}`));
      if (table.computed.length > 0) plan.unsupported.push(`the computed columns of table ${table.name} were not read`);
      const entry = { name: table.name, signature: [], text, origin: { date: ["updated_at", "created_at"] } };
      if (text.length > 0) plan.queries.push(queryOf(entry, table, text, tables));
    }
  }
  if (credentials.length > 0) plan.notes.push(`named like credentials, and not read: ${credentials.join(", ")}`);
}

function queryOf(entry: TableEntry, table: Table, text: string[], tables: Table[]): TableQuery {
  const joins: Join[] = [];
  const tableNamed = (name?: string): Table | undefined => tables.find((t) => t.bareName === name && !t.unreadable);
  const resolve = (field: string): string | undefined => {
    const [name, column] = field.replace(/->.*/, "").split(".");
    if (column === undefined) return columnOf(table, name!);
    return joins.some((join) => join.table === name) && columnOf(tableNamed(name)!, column) ? field : undefined;
  };
  for (const join of entry.joins ?? []) {
    const other = tableNamed(join.table);
    const hasColumns = other && columnOf(other, join.key) && (!join.where || columnOf(other, join.where[0]));
    if (hasColumns && resolve(join.from)) joins.push(join);
  }

  const declaredKey = entry.key?.map(resolve);
  const primaryKey = table.primaryKey.some(isCredentialName) ? [] : table.primaryKey;
  const key = declaredKey?.every((field) => field !== undefined) ? declaredKey : primaryKey;
  const { author = [], agent = [], date = [], other = [] } = entry.origin ?? {};
  const extra = [...author, ...agent, ...date, ...other, ...(entry.uses ?? [])].flatMap((name) => resolve(name) ?? []);
  return { entry, table, text, key, joins, fields: [...new Set([...key, ...text, ...extra])] };
}

import { basename, dirname } from "node:path";
import { partition } from "es-toolkit";
import type { Join, StoreEntry, TableEntry } from "./catalog/entry.js";
import { SQL_STORES } from "./catalog/index.js";
import { isCredentialName } from "./credentials.js";
import { columnOf, type Database, type Query, type Table } from "./database.js";
import { isPostgresUrl } from "./postgres/url.js";
import { parseRecordId } from "./record-id.js";

/** How one table is read. */
export interface TableQuery extends Query {
  /** Absent for a table that no known store has. */
  store?: string;
  entry: TableEntry;
  text: string[];
  /** Further columns, of which only sentences are read. */
  sentences: string[];
  key: string[];
  /** The name of the folder that the database lies in. */
  folder?: string;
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

const ANY_TABLE: Pick<TableEntry, "signature" | "origin" | "owner"> = {
  signature: [],
  origin: { date: ["updated_at", "created_at"] },
  owner: { user: ["user_id"], agent: ["agent_id"], namespace: ["namespace", "thread_id", "collection"] },
};

/** They hold no text, and are most of a row. */
const VECTORS = ["vector", "embedding"];
const MOST_NAMES_IN_A_NOTE = 20;

function listed(names: string[]): string {
  const more = names.length - MOST_NAMES_IN_A_NOTE;
  return names.slice(0, MOST_NAMES_IN_A_NOTE).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Chooses what to read: the tables of the stores that we know, and in SQLite every other ordinary table. */
export function planReading(tables: Table[], path: string): ReadingPlan {
  const isIn = ({ fileName, tables: entries }: StoreEntry): boolean =>
    fileName?.test(basename(path)) ||
    entries.some((entry) => !entry.secondary && tables.some((table) => fits(entry, table)));
  const stores = SQL_STORES.filter(isIn);
  const plan: ReadingPlan = { queries: [], unsupported: [], notes: [] };
  const known = new Set(stores.flatMap((store) => addStore(plan, store, tables, path)));
  const companions = plan.queries.flatMap(({ entry }) => entry.companions ?? []).map(({ table }) => table);
  const indexes = companions.filter((name) => tables.some((t) => t.bareName === name && t.kind === "virtual table"));
  const isCopy = ({ bareName }: Table): boolean =>
    companions.includes(bareName) || indexes.some((index) => bareName.startsWith(`${index}_`));
  const rest = tables.filter((table) => !known.has(table) && !isCopy(table));
  // A server's other tables are an application's own, and may be of any size.
  const [unread, others] = partition(
    rest,
    ({ bareName }) => isPostgresUrl(path) || stores.some(({ internal }) => internal?.test(bareName) ?? false),
  );
  addUnknown(plan, others, stores.length > 0);
  if (isPostgresUrl(path) && stores.length === 0)
    plan.unsupported.push("no table of a known memory store is in this database");
  else if (unread.length > 0)
    plan.notes.push(`not known to hold memory, and not read: ${listed(unread.map(({ name }) => name))}`);
  return plan;
}

/** Gives the tables that are the store's. */
function addStore(plan: ReadingPlan, store: StoreEntry, tables: Table[], path: string): Table[] {
  const inOrder = tables.flatMap((table) => {
    const entry = store.tables.find((one) => fits(one, table)) ?? store.tables.find((one) => hasName(one, table));
    return entry && (!entry.inThreads || table.unreadable || fits(entry, table)) ? { table, entry } : [];
  });
  // A thread's owner is in its checkpoints, so those come first.
  inOrder.sort((a, b) => +(b.table.bareName === "checkpoints") - +(a.table.bareName === "checkpoints"));
  return inOrder.flatMap(({ table, entry }) => {
    const text = entry.text.flatMap((column) => columnOf(table, column) ?? []);
    const computed = table.computed.find((column) => entry.text.includes(column.toLowerCase()));
    const unreadable = entry.unreadable ?? table.unreadable ?? (computed && `its column ${computed} is computed`);
    if (unreadable) plan.unsupported.push(`${store.name}'s table ${table.name} was not read: ${unreadable}`);
    else if (text.length > 0) {
      const sentences = isPostgresUrl(path) || entry.inThreads ? [] : otherColumns(entry, table);
      const query = queryOf(entry, table, text, sentences, tables);
      plan.queries.push({ ...query, store: store.name, folder: basename(dirname(path)) });
    } else {
      plan.unsupported.push(`${store.name}'s table ${table.name} has none of the columns ${entry.text.join(", ")}`);
      return [];
    }
    return table;
  });
}

function otherColumns(entry: TableEntry, { columns, rowid }: Table): string[] {
  const known = [...entry.text, ...(entry.ignored ?? []), ...VECTORS];
  return columns.filter((column) => column !== rowid && !known.includes(column.toLowerCase()));
}

/** Beside a known store, most values are its ids and settings, so only sentences are read. */
function addUnknown(plan: ReadingPlan, tables: Table[], isBesideStore: boolean): void {
  const virtualNames = new Set(tables.filter(({ kind }) => kind === "virtual table").map(({ bareName }) => bareName));
  const expected = new Set(SQL_STORES.flatMap((store) => store.tables.map(({ name }) => name)));
  const credentials: string[] = [];
  for (const table of tables) {
    // A virtual table keeps its text in an ordinary table, `NAME_content`, and its index in these.
    const owner = /^(.*)_(?:data|idx|docsize|config|segments|segdir|stat)$/s.exec(table.bareName)?.[1];
    if (owner !== undefined && virtualNames.has(owner)) continue;
    if (table.unreadable) {
      const reason = `table ${table.name} was not read: ${table.unreadable}`;
      if (table.kind === "table" || expected.has(table.bareName)) plan.unsupported.push(reason);
      else plan.notes.push(reason);
      continue;
    }
    const isSecret = isCredentialName(table.name);
    const secret = table.columns.filter(isCredentialName).map((column) => `${table.name}.${column}`);
    credentials.push(...(isSecret ? [table.name] : secret));
    const [sentences, text] = partition(table.columns, (name) => isBesideStore || isSecret || isCredentialName(name));
    if (table.computed.length > 0) plan.unsupported.push(`the computed columns of table ${table.name} were not read`);
    // Such a table's key may be a secret, so its rows go by their numbers.
    const entry = { ...ANY_TABLE, name: table.name, text, ...(isSecret && { key: [] }) };
    plan.queries.push(queryOf(entry, table, text, sentences, tables));
  }
  if (credentials.length > 0)
    plan.notes.push(`named like credentials, so only sentences in them were read: ${listed(credentials)}`);
}

/** The plan as an edit of this record sees it. To a known store's row, the tables beside the store hold no memories. */
export function planAround(database: PlannedDatabase, record: string): PlannedDatabase {
  const known = database.queries.filter(({ store }) => store);
  return known.some(({ table }) => table.name === parseRecordId(record).table)
    ? { ...database, queries: known }
    : database;
}

function queryOf(entry: TableEntry, table: Table, text: string[], sentences: string[], tables: Table[]): TableQuery {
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
  const used = [author, agent, date, other, entry.uses ?? [], ...Object.values(entry.owner ?? {})].flat();
  const extra = used.flatMap((name) => resolve(name) ?? []);
  return { entry, table, text, sentences, key, joins, fields: [...new Set([...key, ...text, ...extra, ...sentences])] };
}

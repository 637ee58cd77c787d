import { type WriteKind, quoteName, quoteText, type ForeignKey, type Table } from "../database.js";
import type { PostgresConnection } from "./connection.js";

export const namesOf = (relation: string, numbers: string): string =>
  `(SELECT json_agg(attname ORDER BY array_position(${numbers}, attnum)) FROM pg_attribute
    WHERE attrelid = ${relation} AND attnum = ANY (${numbers}))`;

const columnsWhere = (condition: string): string =>
  `(SELECT json_agg(attname ORDER BY attnum) FROM pg_attribute
    WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND ${condition})`;

export const list = (json?: string | null): string[] => JSON.parse(json ?? "[]") as string[];

const qualified = (schema: string, name: string): string => `${quoteName(schema)}.${quoteName(name)}`;

export const oidOf = (table: Table): string => `${quoteText(table.sql)}::regclass`;

export async function listTables({ run }: PostgresConnection): Promise<Table[]> {
  const rows = await run(`SELECT n.nspname, c.relname, c.relkind,
      ${columnsWhere("attgenerated <> 'v'")}, ${columnsWhere("attgenerated = 's'")}, ${columnsWhere("attgenerated = 'v'")},
      (SELECT ${namesOf("conrelid", "conkey")} FROM pg_constraint WHERE conrelid = c.oid AND contype = 'p')
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'm', 'v', 'f') AND NOT c.relispartition
      AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
    ORDER BY 1, 2`);
  return rows.map(([schema, name, relkind, columns, generated, computed, primaryKey]) => {
    const kind = relkind === "v" ? "view" : relkind === "f" ? "virtual table" : "table";
    return {
      name: schema === "public" && !name!.includes(".") ? name! : `${schema}.${name}`,
      bareName: name!.toLowerCase(),
      sql: qualified(schema!, name!),
      kind,
      columns: list(columns),
      generated: list(generated),
      computed: list(computed),
      primaryKey: list(primaryKey),
      unreadable: kind === "table" ? undefined : "it is a view or foreign table, and those are never run",
    };
  });
}

export async function referencesTo({ run }: PostgresConnection, table: Table, tables: Table[]): Promise<ForeignKey[]> {
  const rows = await run(`SELECT n.nspname, c.relname, confdeltype,
      ${namesOf("conrelid", "conkey")}, ${namesOf("confrelid", "confkey")}
    FROM pg_constraint JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE contype = 'f' AND confrelid = ${oidOf(table)}`);
  return rows.flatMap(([schema, name, onDelete, theirs, ours]) => {
    const from = tables.find(({ sql }) => sql === qualified(schema!, name!));
    const on = list(theirs).map((column, at): [string, string] => [column, list(ours)[at]!]);
    return from ? [{ from, on, cascades: onDelete === "c" }] : [];
  });
}

const TRIGGER_BITS: Record<WriteKind, number> = { insert: 4, delete: 8, update: 16 };

export async function hazardOf(
  { run }: PostgresConnection,
  table: Table,
  changes: WriteKind[],
): Promise<string | undefined> {
  if (table.unreadable) return `${table.name} is not an ordinary table`;
  const bits = changes.reduce((sum, change) => sum | TRIGGER_BITS[change], 0);
  const family = `(WITH RECURSIVE family (member) AS (SELECT ${oidOf(table)}::oid
    UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = member) SELECT member FROM family)`;
  const [found] = await run(`SELECT 'trigger ' || tgname FROM pg_trigger
      WHERE tgrelid IN ${family} AND NOT tgisinternal AND tgenabled <> 'D' AND tgtype & ${bits} <> 0
    UNION ALL SELECT 'rule ' || rulename FROM pg_rewrite WHERE ev_class IN ${family}`);
  return found && `the ${found[0]} would run, and it may change more than this row`;
}

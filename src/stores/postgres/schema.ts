import { type ForeignKey, type KeyChoice, quoteName, quoteText, type Table, type WriteKind } from "../database.js";
import type { RunSql } from "./connection.js";

const namesOf = (relation: string, numbers: string): string =>
  `(SELECT json_agg(attname ORDER BY array_position(${numbers}, attnum)) FROM pg_attribute
    WHERE attrelid = ${relation} AND attnum = ANY (${numbers}))`;

const columnsWhere = (condition: string): string =>
  `(SELECT json_agg(attname ORDER BY attnum) FROM pg_attribute
    WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND ${condition})`;

const list = (json?: string | null): string[] => JSON.parse(json ?? "[]") as string[];

const qualified = (schema: string, name: string): string => `${quoteName(schema)}.${quoteName(name)}`;

const oidOf = (table: Table): string => `${quoteText(table.sql)}::regclass`;

export async function listTables(run: RunSql): Promise<Table[]> {
  const rows = await run(`SELECT n.nspname, c.relname, c.relkind,
      ${columnsWhere("attgenerated <> 'v'")}, ${columnsWhere("attgenerated = 's'")}, ${columnsWhere("attgenerated = 'v'")},
      (SELECT ${namesOf("conrelid", "conkey")} FROM pg_constraint WHERE conrelid = c.oid AND contype = 'p'),
      ${columnsWhere("atttypid = 'bytea'::regtype")}
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'm', 'v', 'f') AND NOT c.relispartition
      AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
    ORDER BY 1, 2`);
  return rows.map(([schema, name, relkind, columns, generated, computed, primaryKey, binary]) => {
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
      binary: list(binary),
      unreadable: kind === "table" ? undefined : "it is a view or foreign table, and those are never run",
    };
  });
}

export async function referencesTo(run: RunSql, table: Table, tables: Table[]): Promise<ForeignKey[]> {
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

export async function hazardOf(run: RunSql, table: Table, changes: WriteKind[]): Promise<string | undefined> {
  if (table.unreadable) return `${table.name} is not an ordinary table`;
  const bits = changes.reduce((sum, change) => sum | TRIGGER_BITS[change], 0);
  const family = `(WITH RECURSIVE family (member) AS (SELECT ${oidOf(table)}::oid
    UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = member) SELECT member FROM family)`;
  const [found] = await run(`SELECT 'trigger ' || tgname FROM pg_trigger
      WHERE tgrelid IN ${family} AND NOT tgisinternal AND tgenabled <> 'D' AND tgtype & ${bits} <> 0
    UNION ALL SELECT 'rule ' || rulename FROM pg_rewrite WHERE ev_class IN ${family}`);
  return found && `the ${found[0]} would run, and it may change more than this row`;
}

export async function uniqueKeysOf(run: RunSql, table: Table): Promise<string[][]> {
  const rows = await run(`SELECT ${namesOf("indrelid", "(indkey::int2[])[0:indnkeyatts - 1]")} FROM pg_index
    WHERE indrelid = ${oidOf(table)} AND indisunique AND indexprs IS NULL AND indpred IS NULL`);
  return rows.map(([names]) => list(names));
}

export async function foreignColumnsOf(run: RunSql, table: Table): Promise<string[]> {
  const rows = await run(`SELECT ${namesOf("conrelid", "conkey")} FROM pg_constraint
    WHERE contype = 'f' AND conrelid = ${oidOf(table)}`);
  return rows.flatMap(([names]) => list(names));
}

export async function otherKey(run: RunSql, choice: KeyChoice): Promise<string | undefined> {
  const { table, column, value } = choice;
  const select = async (sql: string): Promise<string | null | undefined> => (await run(`SELECT ${sql}`))[0]?.[0];
  const isNumber = await select(`atttypid IN ('int2'::regtype, 'int4'::regtype, 'int8'::regtype)
    FROM pg_attribute WHERE attrelid = ${oidOf(table)} AND attname = ${quoteText(column)}`);
  if (isNumber !== "t") return choice.rename(value);

  const lowest = (await select(`greatest(max(${quoteName(column)}), ${choice.above()}) + 1 FROM ${table.sql}`))!;
  const sequence = await select(`pg_get_serial_sequence(${quoteText(table.sql)}, ${quoteText(column)})`);
  if (!sequence) return lowest;
  // The sequence must move past the number, or the store's next insert would fail on it.
  const next = (await select(`nextval(${quoteText(sequence)})`))!;
  return BigInt(next) >= BigInt(lowest) ? next : (await select(`setval(${quoteText(sequence)}, ${lowest})`))!;
}

import { type KeyChoice, quoteName, quoteText, type Table } from "../database.js";
import type { PostgresConnection } from "./connection.js";
import { list, namesOf, oidOf } from "./schema.js";

export async function uniqueKeysOf({ run }: PostgresConnection, table: Table): Promise<string[][]> {
  const rows = await run(`SELECT ${namesOf("indrelid", "(indkey::int2[])[0:indnkeyatts - 1]")} FROM pg_index
    WHERE indrelid = ${oidOf(table)} AND indisunique AND indexprs IS NULL AND indpred IS NULL`);
  return rows.map(([names]) => list(names));
}

export async function foreignColumnsOf({ run }: PostgresConnection, table: Table): Promise<string[]> {
  const rows = await run(
    `SELECT ${namesOf("conrelid", "conkey")} FROM pg_constraint WHERE contype = 'f' AND conrelid = ${oidOf(table)}`,
  );
  return rows.flatMap(([names]) => list(names));
}

export async function otherKey({ run }: PostgresConnection, choice: KeyChoice): Promise<string | undefined> {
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

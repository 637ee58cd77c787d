import { randomBytes } from "node:crypto";
import { type KeyChoice, quoteName, quoteText, type Table } from "../database.js";
import { type SqliteConnection, exact, textRows } from "./connection.js";
import type { SchemaObject } from "./schema.js";

export function uniqueKeysOf(connection: SqliteConnection, table: Table): string[][] {
  const indexes = textRows(connection, `PRAGMA store.index_list(${quoteName(table.name)})`);
  const keys = indexes
    .filter(([, , isUnique, , isPartial]) => isUnique === "1" && isPartial === "0")
    .map(([, name]) => textRows(connection, `PRAGMA store.index_info(${quoteName(name!)})`).map((row) => row[2]))
    .filter((columns): columns is string[] => !columns.includes(null));
  return table.rowid ? [[table.rowid], ...keys] : keys;
}

export const foreignColumnsOf = (connection: SqliteConnection, table: Table): string[] =>
  textRows(connection, `PRAGMA store.foreign_key_list(${quoteName(table.name)})`).map((row) => row[3]!);

export function otherKey(connection: SqliteConnection, schema: SchemaObject[], choice: KeyChoice): string | undefined {
  const { table, column, value } = choice;
  const select = (sql: string): string => textRows(connection, `SELECT ${sql}`)[0]![0]!;
  if (/^-?\d+$/.test(value)) {
    const highest = (name: string, from: string, where = "1"): string =>
      `ifnull((SELECT max(${name}) FROM ${from} WHERE typeof(${name}) = 'integer' AND ${where}), 0)`;
    // With AUTOINCREMENT, copies elsewhere may still go by the number of a row that is gone.
    const given = schema.some(({ name }) => name === "sqlite_sequence")
      ? highest("seq", "store.sqlite_sequence", `name = ${quoteText(table.name)}`)
      : 0;
    return select(`CAST(max(${highest(quoteName(column), table.sql)}, ${given}, ${choice.above()}) + 1 AS TEXT)`);
  }
  if (/^-?\d*\.\d+(?:e[+-]?\d+)?$/i.test(value))
    return select(
      `quote(max(${quoteName(column)}) + 1.0) FROM ${table.sql} WHERE typeof(${quoteName(column)}) = 'real'`,
    );
  // An id that is stored as bytes, such as a UUID.
  const digits = /^X'([\dA-F]+)'$/.exec(value)?.[1];
  if (digits)
    return `X'${randomBytes(digits.length / 2)
      .toString("hex")
      .toUpperCase()}'`;
  const hex = /^CAST\(X'([\dA-F]*)' AS TEXT\)$/.exec(value)?.[1];
  const text = hex === undefined ? undefined : choice.rename(connection.decode(Buffer.from(hex, "hex")));
  return text === undefined || text.includes("\0") ? undefined : select(exact(quoteText(text)));
}

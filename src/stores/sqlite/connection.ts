import { pathToFileURL } from "node:url";
import type Libsql from "libsql";
import { MemsweepError, messageOf } from "../../core/errors.js";
import { loadNative } from "../../core/native.js";
import { quoteName } from "../database.js";

export type SqliteValue = Buffer | string | number | null;

/**
 * The driver aborts the process on text that is not UTF-8, and cuts text at a NUL.
 * So whatever the database supplies is selected as a BLOB, or in hex, and passed to `decode`.
 */
export interface SqliteConnection {
  exec(sql: string): void;
  rows(sql: string): Iterable<SqliteValue[]>;
  decode(text: Buffer): string;
  close(): void;
}

const BUSY_MILLISECONDS = 10_000;

/** Attaches the file as `store`. Unlike the driver's `close`, which waits for the collector, detaching lets go at once. */
export function connect(path: string): SqliteConnection {
  const Driver = loadNative<typeof Libsql>("libsql", "scan a copy of the database on another machine");
  for (const encoding of ["utf-8", "utf-16le", "utf-16be"]) {
    const driver = new Driver(":memory:");
    try {
      driver.exec(`PRAGMA encoding = '${encoding}'; PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON;
        PRAGMA foreign_keys = OFF; PRAGMA busy_timeout = ${BUSY_MILLISECONDS}`);
      driver.prepare("ATTACH ? AS store").run([`${pathToFileURL(path).href}?mode=rw`]);
    } catch (error) {
      driver.close();
      if (messageOf(error).includes("same text encoding")) continue;
      throw new MemsweepError(plainly(error), { cause: error });
    }
    const decoder = new TextDecoder(encoding, { ignoreBOM: true });
    return {
      exec: (sql) => void driver.exec(sql),
      rows: (sql) => driver.prepare(sql).raw().iterate() as Iterable<SqliteValue[]>,
      decode: (text) => decoder.decode(text),
      close() {
        try {
          if (driver.inTransaction) driver.exec("ROLLBACK");
          driver.exec("DETACH store");
        } catch {
          // A query that was left half read keeps the file until the collector runs.
        }
        driver.close();
      },
    };
  }
  throw new MemsweepError("its text encoding is unknown");
}

function plainly(error: unknown): string {
  const message = messageOf(error);
  if (/malformed|not a database/.test(message))
    return `a damaged or encrypted SQLite database (${message.slice(0, 200)})`;
  return message.startsWith("unable to open")
    ? "SQLite cannot open it: it is damaged, missing or not writable"
    : message;
}

export function textRows(connection: SqliteConnection, sql: string): (string | null)[][] {
  const asText = (value: SqliteValue): string | null =>
    Buffer.isBuffer(value) ? connection.decode(value) : value === null ? null : String(value);
  return Array.from(connection.rows(sql), (row) => row.map(asText));
}

/** What a pragma says of a table or index. */
export const pragma = (connection: SqliteConnection, kind: string, name: string): (string | null)[][] =>
  textRows(connection, `PRAGMA store.${kind}(${quoteName(name)})`);

/** An expression whose value is SQL for the column's exact value, type included. It is always ASCII. */
export const exact = (column: string): string =>
  `CASE typeof(${column}) WHEN 'null' THEN NULL WHEN 'text' THEN 'CAST(X''' || hex(${column}) || ''' AS TEXT)' ELSE quote(${column}) END`;

export function literal(value: string | null): string {
  if (value === null) return "NULL";
  if (/^(?:CAST\(X'[\dA-F]*' AS TEXT\)|X'[\dA-F]*'|-?\d[\d.e+-]{0,40})$/.test(value) && !value.includes("--"))
    return value;
  throw new MemsweepError("the saved row is damaged");
}

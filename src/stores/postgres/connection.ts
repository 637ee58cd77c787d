import type pg from "pg";
import { codeOf, MemsweepError, messageOf } from "../../core/errors.js";
import { negotiate } from "./negotiate.js";
import { parsePostgresUrl } from "./url.js";

export interface PostgresConnection {
  /** Every value comes as the server's own text. */
  run(sql: string): Promise<(string | null)[][]>;
  close(): Promise<void>;
}

const STATEMENT_SECONDS = 60;

// With the catalog alone on the path, no function or operator that a user defined can stand in for a built-in one.
// With row security off, a policy that would hide rows raises an error instead of running.
const SETTINGS = `SET LOCAL search_path = pg_catalog; SET LOCAL row_security = off;
  SET LOCAL statement_timeout = '${STATEMENT_SECONDS}s'; SET LOCAL lock_timeout = '10s';
  SET LOCAL standard_conforming_strings = on; SET LOCAL extra_float_digits = 3;
  SET LOCAL DateStyle = ISO; SET LOCAL TimeZone = UTC; SET LOCAL idle_in_transaction_session_timeout = 0`;

/** Connects and begins a transaction that sees one state of the database throughout. */
export async function connect(target: string, access: "READ ONLY" | "READ WRITE"): Promise<PostgresConnection> {
  const url = parsePostgresUrl(target);
  const secrets = [...url.passwords, process.env.PGPASSWORD ?? ""].filter(Boolean);
  // The original error is dropped, because the driver's errors can carry the URL.
  const withoutPassword = (error: unknown): never => {
    const message = secrets.reduce((text, secret) => text.replaceAll(secret, "[masked]"), messageOf(error));
    throw Object.assign(new MemsweepError(message), { code: codeOf(error) });
  };

  const client = await negotiate(url, {
    application_name: "memsweep",
    connectionTimeoutMillis: 10_000,
    query_timeout: (STATEMENT_SECONDS + 5) * 1000,
    types: { getTypeParser: () => String } as pg.CustomTypesConfig,
  }).catch(withoutPassword);
  const close = (): Promise<void> => client.end();
  const run: PostgresConnection["run"] = (text) =>
    client.query({ text, rowMode: "array" }).then(({ rows }) => rows, withoutPassword);
  try {
    await run(`BEGIN ISOLATION LEVEL REPEATABLE READ ${access}; ${SETTINGS}`);
    return { run, close };
  } catch (error) {
    await close();
    throw error;
  }
}

import pg from "pg";
import { codeOf, MemsweepError, messageOf } from "../../core/errors.js";
import { parsePostgresUrl } from "./url.js";

export interface Connection {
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
export async function connect(target: string, access: "READ ONLY" | "READ WRITE"): Promise<Connection> {
  const { full, secrets } = parsePostgresUrl(target);
  // The original error is dropped, because the driver's errors can carry the URL.
  const withoutPassword = (error: unknown): MemsweepError => {
    let message = messageOf(error) || (codeOf(error) ?? "the connection failed");
    if (/password must be a (?:non-empty )?string/.test(message)) {
      message = "the server asks for a password; set PGPASSWORD or add it to ~/.pgpass";
    } else for (const secret of secrets) message = message.replaceAll(secret, "[masked]");
    return Object.assign(new MemsweepError(message), { code: codeOf(error) });
  };

  let client: pg.Client | undefined;
  const close = async (): Promise<void> => client?.end();
  const run: Connection["run"] = async (text) => {
    try {
      return (await client!.query({ text, rowMode: "array" })).rows;
    } catch (error) {
      throw withoutPassword(error);
    }
  };
  try {
    client = new pg.Client({
      connectionString: full,
      application_name: "memsweep",
      connectionTimeoutMillis: 10_000,
      query_timeout: (STATEMENT_SECONDS + 5) * 1000,
      types: { getTypeParser: () => String } as pg.CustomTypesConfig,
    });
    // A lost connection also fails the next query, which reports it.
    client.on("error", () => {});
    await client.connect();
    await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ ${access}; ${SETTINGS}`);
    return { run, close };
  } catch (error) {
    await close();
    throw withoutPassword(error);
  }
}

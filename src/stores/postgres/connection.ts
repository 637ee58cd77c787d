import pg from "pg";
import { codeOf, MemsweepError, messageOf } from "../../core/errors.js";
import type { Access, Database } from "../database.js";
import { type SslMode, sslModeOf } from "./ssl-mode.js";
import { tlsOptions } from "./tls.js";
import { parsePostgresUrl, type PostgresUrl } from "./url.js";

/** Every value comes as the server's own text. */
export type RunSql = Database["run"];

const STATEMENT_SECONDS = 60;

// With the catalog alone on the path, no function or operator that a user defined can stand in for a built-in one.
// With row security off, a policy that would hide rows raises an error instead of running.
const SETTINGS = `SET LOCAL search_path = pg_catalog; SET LOCAL row_security = off;
  SET LOCAL statement_timeout = '${STATEMENT_SECONDS}s'; SET LOCAL lock_timeout = '10s';
  SET LOCAL standard_conforming_strings = on; SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex;
  SET LOCAL DateStyle = ISO; SET LOCAL TimeZone = UTC; SET LOCAL idle_in_transaction_session_timeout = 0`;

/** Connects and begins a transaction that sees one state of the database throughout. */
export async function connect(target: string, access: Access): Promise<Pick<Database, "run" | "close">> {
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
    types: { getTypeParser: () => String },
  }).catch(withoutPassword);
  const close = (): Promise<void> => client.end();
  const run: RunSql = (text) =>
    client.query<(string | null)[]>({ text, rowMode: "array" }).then(({ rows }) => rows, withoutPassword);
  try {
    await run(`BEGIN ISOLATION LEVEL REPEATABLE READ ${access === "read" ? "READ ONLY" : "READ WRITE"}; ${SETTINGS}`);
    return { run, close };
  } catch (error) {
    await close();
    throw error;
  }
}

type Way = "TLS" | "no TLS";

const WAYS: Record<SslMode, Way[]> = {
  disable: ["no TLS"],
  allow: ["no TLS", "TLS"],
  prefer: ["TLS", "no TLS"],
  require: ["TLS"],
  "verify-ca": ["TLS"],
  "verify-full": ["TLS"],
};

/** The driver's words, which come with no code. */
const [NO_TLS, TIMED_OUT] = ["The server does not support SSL connections", "timeout expired"];

function reasonFor(error: unknown): string {
  const message = messageOf(error) || (codeOf(error) ?? "the connection failed");
  return /password must be a (?:non-empty )?string/.test(message)
    ? "the server asks for a password; set PGPASSWORD or add it to ~/.pgpass"
    : message.trim();
}

/** Connects with TLS or without, in the order that libpq tries them. */
async function negotiate({ forDriver, tls }: PostgresUrl, settings: pg.ClientConfig): Promise<pg.Client> {
  const mode = sslModeOf(tls);
  const config = { ...settings, connectionString: forDriver };
  const isSocket = new pg.Client({ ...config, ssl: true }).host.startsWith("/");
  const sslnegotiation = (isSocket ? "postgres" : tls.get("sslnegotiation")) as pg.ClientConfig["sslnegotiation"];
  const failures: [Way, string][] = [];

  for (const way of WAYS[isSocket ? "disable" : mode]) {
    let client: pg.Client | undefined;
    // Whether the other way might do better, which depends on how far this one gets.
    let mayRetry = true;
    try {
      client = new pg.Client({ ...config, sslnegotiation, ssl: way === "TLS" && tlsOptions(mode, tls) });
      mayRetry = false;
      // A lost connection also fails the next query, which reports it.
      client.on("error", () => {});
      client.connection.once(way === "TLS" ? "sslconnect" : "connect", () => (mayRetry = true));
      // Here libpq would go on, and send in clear a password that was only mistyped.
      client.connection.on("message", ({ name }: { name: string }) => {
        if (way === "TLS" && name.startsWith("authentication")) mayRetry = false;
      });
      await client.connect();
      return client;
    } catch (error) {
      client?.connection.stream.destroy();
      const reason = reasonFor(error);
      if (reason === NO_TLS && (mode === "prefer" || mode === "allow")) continue;
      failures.push([way, reason === NO_TLS ? `the server has no TLS, which sslmode=${mode} requires` : reason]);
      if (!mayRetry || reason === TIMED_OUT) break;
    }
  }
  const isOneCause = failures.every(([, reason]) => reason === failures[0]![1]);
  throw new MemsweepError(
    isOneCause ? failures[0]![1] : failures.map(([way, reason]) => `with ${way}: ${reason}`).join("; "),
  );
}

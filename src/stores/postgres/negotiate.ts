import pg from "pg";
import { codeOf, MemsweepError, messageOf } from "../../core/errors.js";
import { type SslMode, sslModeOf } from "./ssl-mode.js";
import { tlsOptions } from "./tls.js";
import type { PostgresUrl } from "./url.js";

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
export async function negotiate({ forDriver, tls }: PostgresUrl, settings: pg.ClientConfig): Promise<pg.Client> {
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

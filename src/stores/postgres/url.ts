import { MemsweepError } from "../../core/errors.js";

/** SQLAlchemy's `postgresql+driver://` is how Letta's settings spell it. */
const SCHEME = /^postgres(?:ql)?(?:\+\w+)?:\/\//i;
/** Parameters that say where the database is. Any other may be a secret, or name a file. */
const SHOWN_PARAMETERS = new Set(["host", "port", "user", "dbname", "sslmode"]);

export const isPostgresUrl = (target: string): boolean => SCHEME.test(target);

export interface PostgresUrl {
  /** For the driver. */
  full: string;
  /** For reports and messages: it holds no password. */
  shown: string;
  /** Each spelling of the password. */
  secrets: string[];
}

export function parsePostgresUrl(target: string): PostgresUrl {
  const rest = target.replace(SCHEME, "");
  const [, authority = "", path = "", query = ""] = /^([^/?#]*)([^?]*)(?:\?(.*))?$/s.exec(rest)!;
  const at = authority.lastIndexOf("@");
  const [, user = "", password = ""] = /^([^:]*):?(.*)$/s.exec(authority.slice(0, Math.max(at, 0)))!;
  const host = authority.slice(at + 1);
  const parameters = [...new URLSearchParams(query)];
  // With a raw `/`, `?` or `#` in the password there is no telling where it ends, so none of the URL is repeated.
  if (/[@#]/.test(path + query) || !/^(?:\[[\da-f:.]+\]|[\w.%-]*)(?::\d{1,5})?$/i.test(host) || /[=&;\s]/.test(path)) {
    throw new MemsweepError(
      "The PostgreSQL URL is not valid. Write postgres://USER@HOST:PORT/DATABASE with the password in PGPASSWORD, or percent-encode the password.",
    );
  }
  const kept = new URLSearchParams(parameters.filter(([name]) => SHOWN_PARAMETERS.has(name))).toString();
  const named = parameters.filter(([name]) => /password/i.test(name)).map(([, value]) => value);
  const decoded = new URLSearchParams(`p=${password.replace(/[+&]/g, encodeURIComponent)}`).get("p")!;
  return {
    // Without this the driver gives `sslmode` meanings of its own, and prints a warning.
    full: `postgres://${rest}${/(?:^|&)sslmode=/.test(query) ? "&uselibpqcompat=true" : ""}`,
    shown: `${SCHEME.exec(target)![0].replace(/\+\w+/, "")}${user && `${user}@`}${host}${path}${kept && `?${kept}`}`,
    secrets: [password, decoded, ...named, process.env.PGPASSWORD ?? ""].filter(Boolean),
  };
}

import { MemsweepError } from "../../core/errors.js";

/** SQLAlchemy's `postgresql+driver://` is how Letta's settings spell it. */
const SCHEME = /^postgres(?:ql)?(?:\+\w+)?:\/\//i;
const PLACE_PARAMETERS = ["host", "port", "dbname"];

export const isPostgresUrl = (target: string): boolean => SCHEME.test(target);

export interface PostgresUrl {
  /** Without the TLS parameters, to which the driver gives meanings of its own. */
  forDriver: string;
  tls: Map<string, string>;
  /** For reports and messages. It keeps only the parameters that can neither be a secret nor name a file. */
  shown: string;
  /** Which database it is, whoever connects and however. */
  place: string;
  /** The hosts and socket folders that it names. An empty one stands for the default. */
  hosts: string[];
  /** Each spelling of each password in it. */
  passwords: string[];
}

/** As in libpq, a `+` is no space. */
const decode = (text: string): string =>
  new URLSearchParams(`p=${text.replace(/[+&]/g, encodeURIComponent)}`).get("p")!;

function parametersOf(query: string): { name: string; value: string; raw: string }[] {
  const parts = query.split("&").filter(Boolean);
  return parts.map((raw) => {
    // The driver, which gets all the others, reads a `+` as a space.
    const escaped = raw.startsWith("ssl") ? raw.replaceAll("+", "%2B") : raw;
    const [name, value] = [...new URLSearchParams(`&${escaped}`)][0]!;
    // libpq takes both of these for `sslmode`.
    if (name === "requiressl") return { name: "sslmode", value: value.startsWith("1") ? "require" : "prefer", raw };
    return name === "ssl" && value === "true" ? { name: "sslmode", value: "require", raw } : { name, value, raw };
  });
}

const withQuery = (start: string, parts: string[]): string =>
  parts.length > 0 ? `${start}?${parts.join("&")}` : start;

/** The URL with one parameter set, or taken out. */
export function withParameter(url: string, name: string, value: string | undefined): string {
  const [, start = "", query = ""] = /^([^?]*)\??(.*)$/s.exec(url)!;
  const others = parametersOf(query).flatMap((parameter) => (parameter.name === name ? [] : parameter.raw));
  return withQuery(start, value === undefined ? others : [...others, `${name}=${encodeURIComponent(value)}`]);
}

export function parsePostgresUrl(target: string): PostgresUrl {
  const rest = target.replace(SCHEME, "");
  const [, authority = "", path = "", query = ""] = /^([^/?#]*)([^?]*)(?:\?(.*))?$/s.exec(rest)!;
  const at = authority.lastIndexOf("@");
  const [, user = "", password = ""] = /^([^:]*):?(.*)$/s.exec(authority.slice(0, Math.max(at, 0)))!;
  const host = authority.slice(at + 1);
  const parameters = parametersOf(query);
  // With a raw `/`, `?` or `#` in the password there is no telling where it ends, so none of the URL is repeated.
  if (/[@#]/.test(path + query) || !/^(?:\[[\da-f:.]+\]|[\w.%-]*)(?::\d{1,5})?$/i.test(host) || /[=&;\s]/.test(path)) {
    throw new MemsweepError(
      "The PostgreSQL URL is not valid. Write postgres://USER@HOST:PORT/DATABASE with the password in PGPASSWORD, or percent-encode the password.",
    );
  }
  const only = (names: string[]): string[] =>
    parameters
      .filter(({ name }) => names.includes(name))
      .map(({ name, value }) => new URLSearchParams({ [name]: value }).toString());
  const otherHosts = parameters.flatMap(({ name, value }) => (name === "host" ? value : []));
  const otherPasswords = parameters
    .filter(({ name }) => /password/i.test(name))
    .flatMap(({ value, raw }) => [value, raw.replace(/^[^=]*=?/, "")]);
  const forDriver = parameters.flatMap(({ name, raw }) =>
    name.startsWith("ssl") || name === "uselibpqcompat" ? [] : raw,
  );
  const scheme = SCHEME.exec(target)![0].replace(/\+\w+/, "");
  return {
    forDriver: withQuery(`postgres://${authority}${path}`, forDriver),
    tls: new Map(parameters.flatMap(({ name, value }) => (name.startsWith("ssl") ? [[name, value]] : []))),
    shown: withQuery(`${scheme}${user && `${user}@`}${host}${path}`, only([...PLACE_PARAMETERS, "user", "sslmode"])),
    place: withQuery(host + path, only(PLACE_PARAMETERS)),
    hosts: [decode(host.replace(/:\d+$/, "")), ...otherHosts],
    passwords: [password, decode(password), ...otherPasswords].filter(Boolean),
  };
}

import { unescape } from "node:querystring";
import { MemsweepError } from "../../core/errors.js";
import { SERVERS } from "./catalog.js";
import type { ServerEntry, ServerUrl } from "./types.js";

const HOST = /^(?:\[[\da-f:.]+\]|[\w.%-]+)(?::\d{1,5})?$/i;
const SECRET_PARAMETER = /password|authMechanismProperties/i;

const schemeOf = (target: string): string => /^([\w+]+):\/\//.exec(target)?.[1]!.toLowerCase() ?? "";

/** A near miss such as `qdrants://` counts, so that its secret is not repeated as the name of a missing file. */
const entryOf = (target: string): ServerEntry | undefined =>
  SERVERS.find(({ schemes }) => Object.keys(schemes).some((known) => schemeOf(target).startsWith(known)));

export const isServerUrl = (target: string): boolean => entryOf(target) !== undefined;

/** MongoDB takes parameters in any letter case. */
export const isAmong = (names: string[], name: string): boolean =>
  names.some((known) => known.toLowerCase() === name.toLowerCase());

export const withQuery = (start: string, parameters: Iterable<[string, string]>): string => {
  const query = new URLSearchParams([...parameters]).toString();
  return query ? `${start}?${query}` : start;
};

function portFor({ port }: ServerEntry, scheme: string): string {
  // DNS gives the port for `+srv`.
  if (scheme.endsWith("+srv")) return "";
  return `:${scheme.endsWith("+https") ? 443 : port}`;
}

export function parseServerUrl(target: string): ServerUrl {
  const [entry, scheme] = [entryOf(target)!, schemeOf(target)];
  if (!(scheme in entry.schemes))
    throw new MemsweepError(`A ${entry.name} URL starts with ${Object.keys(entry.schemes).join(":// or ")}://.`);
  const [, authority = "", path = "", query = ""] = /^[^/]*\/\/([^/?#]*)([^?]*)(?:\?(.*))?$/s.exec(target)!;
  const at = authority.lastIndexOf("@");
  const login = authority.slice(0, Math.max(at, 0));
  const [, user = "", password = ""] = /^([^:]*):?(.*)$/s.exec(
    login.includes(":") || entry.namesUser ? login : `:${login}`,
  )!;
  const named = authority.slice(at + 1);
  const list = entry.passesUrlOn ? named.split(",") : [named];
  const steps = path.split("/").slice(1);
  const database = entry.database === undefined ? "" : unescape(steps.shift() ?? "") || entry.database;
  const parameters = new URLSearchParams(query);
  // With a raw `/`, `?` or `#` in the password there is no telling where it ends, so none of the URL is repeated.
  const isMalformed = /[@#]/.test(path + query) || /[=&;\s]/.test(path) || !list.every((host) => HOST.test(host));
  if (isMalformed || (entry.database === "0" && !/^\d+$/.test(database))) {
    throw new MemsweepError(
      `The ${entry.name} URL is not valid. Write ${entry.form} with the secret in ${entry.variables.password[0]}, or percent-encode the secret.`,
    );
  }
  const known = [...entry.shownParameters, ...entry.fileParameters];
  if (!entry.passesUrlOn && [...parameters.keys()].some((name) => !known.includes(name)))
    throw new MemsweepError(`A ${entry.name} URL takes only these parameters: ${known.join(", ")}.`);

  const hosts = list.map((host) => (/(?::\d+|\.sock)$/.test(host) ? host : host + portFor(entry, scheme))).join();
  const only = (names: string[]): [string, string][] => [...parameters].filter(([name]) => isAmong(names, name));
  const secretParameters = [...parameters].flatMap(([name, value]) => (SECRET_PARAMETER.test(name) ? value : []));
  const tls = only(["tls", "ssl"])[0]?.[1];
  const shownUser = user && (entry.namesUser ? `${user}@` : entry.variables.user.length > 0 ? `${user}:@` : "");
  return {
    entry,
    scheme,
    isTls: tls === undefined ? entry.schemes[scheme]! : tls === "true",
    hosts,
    user: unescape(user),
    password: unescape(password),
    database,
    loginDatabase: database,
    only: unescape(steps.join("/")),
    parameters,
    shown: withQuery(`${scheme}://${shownUser}${named}${path}`, only(entry.shownParameters)),
    place: withQuery(`${entry.name} ${hosts.toLowerCase()}/${database}`, only(["tenant", "database"]).sort()),
    secrets: [password, unescape(password), ...secretParameters].filter(Boolean),
  };
}

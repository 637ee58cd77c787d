// What the environment adds to a server's URL.
import { readFileSync } from "node:fs";
import type { SecureContextOptions } from "node:tls";
import { variable } from "../../core/variables.js";
import type { ServerEntry, ServerUrl } from "./types.js";
import { isServerUrl, parseServerUrl } from "./url.js";

const firstOf = (names: string[]): string => names.map(variable).find(Boolean) ?? "";

/** The URLs in variables such as `REDIS_URL`. One that we cannot parse is meant for another program. */
export function urlsInEnvironment({ variables }: ServerEntry): ServerUrl[] {
  return variables.url
    .flatMap((name) => variable(name) ?? [])
    .filter(isServerUrl)
    .flatMap((url) => {
      try {
        return parseServerUrl(url);
      } catch {
        return [];
      }
    });
}

/** A variable's URL lends its password only to its own server, and never to a connection with less TLS. */
const lendsTo = (url: ServerUrl, other: ServerUrl): boolean =>
  other.entry === url.entry &&
  other.hosts.toLowerCase() === url.hosts.toLowerCase() &&
  (url.isTls || !other.isTls) &&
  [other.user, ""].includes(url.user);

export function withLogin(url: ServerUrl): ServerUrl {
  const { variables } = url.entry;
  const lender = url.password ? undefined : urlsInEnvironment(url.entry).find((other) => lendsTo(url, other));
  const password = url.password || lender?.password || firstOf(variables.password);
  return {
    ...url,
    user: url.user || lender?.user || firstOf(variables.user),
    password,
    loginDatabase: (lender?.password ? lender : url).database,
    parameters: new URLSearchParams(Object.fromEntries([...(lender?.parameters ?? []), ...url.parameters])),
    secrets: [...url.secrets, ...(lender?.secrets ?? []), password, encodeURIComponent(password)].filter(Boolean),
  };
}

export function tlsFilesOf({ parameters }: ServerUrl): SecureContextOptions {
  const read = (name: string): Buffer | undefined =>
    parameters.has(name) ? readFileSync(parameters.get(name)!) : undefined;
  return { ca: read("cacert"), cert: read("cert"), key: read("key") };
}

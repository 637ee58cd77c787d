import { MemsweepError } from "../../core/errors.js";
import { parsePostgresUrl, withParameter } from "./url.js";

/** libpq's modes, from the weakest to the strictest. */
const MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"] as const;

export type SslMode = (typeof MODES)[number];

/** The parameters that name a file or folder. */
export const TLS_FILES = ["sslrootcert", "sslcert", "sslkey", "sslcrl", "sslcrldir"] as const;

export const variableFor = (parameter: string): string => `PG${parameter.toUpperCase()}`;

/** As in libpq, the URL wins over the environment. */
export const settingOf = (tls: Map<string, string>, name: string): string | undefined =>
  tls.get(name) || process.env[variableFor(name)] || undefined;

export const isWeaker = (mode: SslMode, other: SslMode): boolean => MODES.indexOf(mode) < MODES.indexOf(other);

function checked(mode: string): SslMode {
  if (MODES.includes(mode as SslMode)) return mode as SslMode;
  throw new MemsweepError(`"${mode}" is not a valid sslmode or PGSSLMODE; use one of ${MODES.join(", ")}`);
}

/** The mode for a URL with these TLS parameters. Without any, the one that the environment asks for. */
export function sslModeOf(tls = new Map<string, string>()): SslMode {
  if (tls.has("ssl")) throw new MemsweepError("the URL's ssl parameter can only be true; use sslmode instead");
  const usesPublicRoots = settingOf(tls, "sslrootcert") === "system";
  const unnamed = process.env.PGREQUIRESSL?.startsWith("1") ? "require" : usesPublicRoots ? "verify-full" : "prefer";
  const mode = checked(tls.get("sslmode") ?? (process.env.PGSSLMODE || unnamed));
  // A public authority signs for anyone, so only the host's name proves anything.
  if (usesPublicRoots && mode !== "verify-full") {
    throw new MemsweepError(`sslrootcert=system needs sslmode=verify-full, not ${mode}`);
  }
  return mode;
}

/**
 * The URL to use for a server that a report or the vault names, given the user's own URL for it, if any.
 * A report is input like any other, so its mode counts only where it is stricter than the user's.
 */
export function trustedUrl(reported: string, given?: string): string {
  const { shown, tls } = parsePostgresUrl(reported);
  const url = given ?? withParameter(shown, "sslmode", undefined);
  const [theirs, own] = [tls.get("sslmode"), parsePostgresUrl(url).tls];
  const isStricter = theirs !== undefined && !own.has("sslmode") && isWeaker(sslModeOf(own), checked(theirs));
  return isStricter ? withParameter(url, "sslmode", theirs) : url;
}

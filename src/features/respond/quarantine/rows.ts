import { MemsweepError } from "../../../core/errors.js";
import { shellQuote } from "../../../core/escape.js";
import type { Finding } from "../../../core/report.js";
import { inspectRecord } from "../../../stores/edit.js";
import { isWeaker, sslModeOf, trustedUrl } from "../../../stores/postgres/ssl-mode.js";
import { isPostgresUrl, parsePostgresUrl } from "../../../stores/postgres/url.js";
import { urlsInEnvironment } from "../../../stores/servers/login.js";
import { isServerUrl, parseServerUrl } from "../../../stores/servers/url.js";
import { givenUrl, reasonFor, refOf, wentWith } from "../change/row.js";
import type { RowPart } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";
import type { CheckedPaths } from "./checked-paths.js";
import type { FindingRemovals } from "./removals.js";

/** A record that the user has to delete with the store's own command. */
export class ManualRemovalError extends MemsweepError {
  constructor(
    reason: string,
    readonly command: string,
  ) {
    super(reason);
  }
}

export async function rowRemovals(finding: Finding, checked: CheckedPaths, vault: Vault): Promise<FindingRemovals> {
  const path = pathOf(finding, checked, vault);
  const { record = "", contentHash } = finding;
  const result = { path, scanned: contentHash, text: "", removals: [] };
  const ref = { path, record, contentHash };
  const inspection = await inspectRecord(refOf(ref, vault));
  if (inspection.status === "removable") {
    const { text, advice } = inspection;
    return { ...result, text: payloadIn(text, finding), removals: [{ kind: "row", path, record, advice }] };
  }
  const holds = (part: RowPart, scanned: string): boolean =>
    part.record === record ? scanned === contentHash : wentWith(ref, part, vault);
  const held = vault.state.entries.findLast(({ scanned, parts }) =>
    parts.some((part) => part.kind === "row" && part.path === path && holds(part, scanned)),
  );
  if (inspection.status === "manual") throw new ManualRemovalError(reasonFor(inspection), inspection.command);
  if (!held) throw new MemsweepError(reasonFor(inspection));
  return { ...result, held };
}

/** A row may hold several texts, and a copy elsewhere would have only the one that the finding quotes. */
function payloadIn(text: string, { excerpt }: Finding): string {
  if (excerpt && text.includes(excerpt)) return excerpt;
  return text.split(/[\n\0]/).find((line) => excerpt && line.includes(excerpt.slice(0, 40))) ?? text;
}

/** A report must not be able to send the user's password to a server of its own choosing. */
function pathOf({ path }: Finding, checked: CheckedPaths, vault: Vault): string {
  if (isServerUrl(path)) return serverOf(path, vault);
  return isPostgresUrl(path) ? postgresOf(path, vault) : checked.file(path).path;
}

const notNamed = (url: string): MemsweepError =>
  new MemsweepError(`only the report names this server; to connect to it, pass --database ${shellQuote(url)}`);

/** The vault gets the user's own URL, so that the report has no say in how `restore` connects either. */
function serverOf(url: string, vault: Vault): string {
  const { entry, place, shown } = parseServerUrl(url);
  const given = givenUrl(shown, vault);
  const own = given ? parseServerUrl(given) : urlsInEnvironment(entry).find((other) => other.place === place);
  if (!own) throw notNamed(shown);
  return own.shown;
}

function postgresOf(url: string, vault: Vault): string {
  const { shown, hosts } = parsePostgresUrl(url);
  // A socket has no TLS, so naming one would be a way round a mode that demands it.
  const isLocal = (host: string): boolean =>
    host.startsWith("/") ? isWeaker(sslModeOf(), "require") : ["", "localhost", "127.0.0.1", "[::1]"].includes(host);
  if (givenUrl(shown, vault) || hosts.every((host) => host === process.env.PGHOST || isLocal(host))) return shown;
  throw notNamed(trustedUrl(shown));
}

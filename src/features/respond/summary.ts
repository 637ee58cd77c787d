import { join } from "node:path";
import { shellQuote } from "../../core/escape.js";
import { safeCommand, safeLine } from "../../report/safe.js";
import type { ResponseOutcome } from "./outcome.js";
import type { VaultEntry } from "./vault/state.js";
import type { Vault } from "./vault/vault.js";

/** A heading for each outcome, with its steps or reason below. `verb` names what is done to those that go ahead. */
export function outcomeLines(outcomes: ResponseOutcome[], verb: string): string[] {
  return outcomes.flatMap(({ id, path, status, details, command }) => {
    const label = status === "refused" ? "refused" : status === "nothing" ? "skipped" : verb;
    const steps = details.map((detail) => `    ${safeLine(detail)}\n`);
    const lines = command?.split("\n").map((line) => `    ${safeCommand(line)}\n`) ?? [];
    return [`${safeLine(`${label}  ${id}  ${path}`)}\n`, ...steps, ...lines];
  });
}

/** Undoes these outcomes and no others. Many ids are spelt out only if the vault holds more than them. */
export function restoreCommand(outcomes: ResponseOutcome[], { state }: Vault): string {
  const ids = outcomes.map(({ id }) => shellQuote(id));
  const isAll = ids.length > 5 && ids.length === state.entries.length;
  return safeCommand(`memsweep restore ${isAll ? "--all" : ids.join(" ")}`);
}

/** An entry as `memsweep vault` shows it. `originals` says where the vault keeps each file or row. */
interface Listing extends Pick<VaultEntry, "id" | "finding" | "path" | "date" | "category" | "summary"> {
  originals: { path: string; record?: string; copy: string }[];
}

export function listingOf({ id, finding, path, date, category, summary, parts }: VaultEntry, vault: Vault): Listing {
  const originals = parts.flatMap((part): Listing["originals"] => {
    if (part.kind === "cut") return [{ path: part.path, copy: vault.pathOf(part.evidence) }];
    if (part.kind === "row") return [{ path: part.path, record: part.record, copy: vault.pathOf(part.saved) }];
    const files = part.tree.filter(({ type }) => type === "file");
    return files.map(({ name, content }) => ({ path: join(part.path, name), copy: vault.pathOf(content) }));
  });
  return { id, finding, path, date, category, summary, originals };
}

export function listingLines({ id, date, category, path, summary, originals }: Listing, inFull: boolean): string[] {
  const copies = originals.map(({ path, record, copy }) => `${record ?? path} is kept as ${copy}`);
  const heading = `${id}  ${date.slice(0, 19)}Z  ${category}  ${path}${originals[0]?.record ? `  ${originals[0].record}` : ""}`;
  return [`${safeLine(heading)}\n`, ...[summary, ...(inFull ? copies : [])].map((line) => `    ${safeLine(line)}\n`)];
}

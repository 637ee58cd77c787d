import { join } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { maskSecrets } from "../../core/mask.js";
import { readIfPresent } from "../../state/files.js";
import { withLock } from "../../state/lock.js";
import { parseVersioned, writeState } from "../../state/store.js";
import { learnedFolder, stateFile } from "./places.js";
import { type LearnedEntry, stateSchema } from "./schema.js";

export function readEntries(): LearnedEntry[] {
  const bytes = readIfPresent(stateFile());
  return bytes ? masked(parseVersioned(bytes, stateSchema, `the learned set ${stateFile()}`).entries) : [];
}

/** Masks again, as masking improves with releases. That can change the set's version, so receipts follow it. */
function masked(stored: LearnedEntry[]): LearnedEntry[] {
  const entries = stored.map((entry) => ({
    ...entry,
    text: maskSecrets(entry.text),
    reason: maskSecrets(entry.reason),
  }));
  const [before, after] = [versionOf(stored), versionOf(entries)];
  for (const entry of entries) {
    if (entry.version_after === before) entry.version_after = after;
    for (const receipt of entry.receipts) if (receipt.learned_set === before) receipt.learned_set = after;
  }
  return entries;
}

/** Saves what `change` does to the entries, unless it throws. */
export function changeEntries<T>(change: (entries: LearnedEntry[]) => T): Promise<T> {
  return withLock(join(learnedFolder(), "lock"), async () => {
    const entries = readEntries();
    const result = change(entries);
    writeState(stateFile(), { version: 1, entries });
    return result;
  });
}

export const isPromoted = ({ status }: LearnedEntry): boolean => status === "promoted";

/** Names the set of promoted entries by its content, so that a rollback brings the earlier version back. */
export function versionOf(entries: LearnedEntry[]): string {
  const lines = entries
    .filter(isPromoted)
    .map(({ kind, text, scope, project }) => JSON.stringify([kind, text, scope, project]));
  return sha256(lines.sort().join("\n")).slice(0, 12);
}

export function findEntry(entries: LearnedEntry[], id: string): LearnedEntry {
  const found = entries.filter((entry) => id !== "" && entry.id.startsWith(id.toLowerCase()));
  if (found.length === 1) return found[0]!;
  const fault =
    found.length === 0 ? "no learned entry has the id" : "several learned entries have an id that starts with";
  throw new MemsweepError(`${fault} "${id}"; "memsweep learn list" shows them`);
}

import { MemsweepError } from "../../core/errors.js";
import { isInside } from "../../core/paths.js";
import { changeEntries, findEntry, isPromoted, readEntries, versionOf } from "../../policy/learned/entries.js";
import type { LearnedEntry, Receipt } from "../../policy/learned/schema.js";
import { voidAmong } from "./strong.js";

/** The step is not allowed yet. Nothing is at fault in the input, so the status is 1. */
export class Refusal extends MemsweepError {}

const latestReceipts = ({ receipts }: LearnedEntry): Receipt[] => [
  ...new Map(receipts.map((receipt) => [receipt.project, receipt])).values(),
];

/** Moves an entry one scope on: to its project, then to the user. */
export async function promote(id: string): Promise<LearnedEntry> {
  const voided = await voidAmong([findEntry(readEntries(), id)]);
  return changeEntries((entries) => {
    const entry = findEntry(entries, id);
    const test = `"memsweep learn test ${entry.id}"`;
    if (isPromoted(entry) && entry.scope === "user")
      throw new Refusal(`${entry.id} already applies to all your projects`);
    if (entry.status === "rolled-back")
      throw new Refusal(`${entry.id} was rolled back; run ${test} in ${entry.project} to make it a candidate again`);

    const receipts = latestReceipts(entry);
    const isElsewhere = ({ project }: Receipt): boolean =>
      !isInside(project, entry.project) && !isInside(entry.project, project);
    const needed = receipts.filter(isPromoted(entry) ? isElsewhere : ({ project }) => project === entry.project);
    const failed = (isPromoted(entry) ? receipts : needed).find(({ passed }) => !passed);
    if (failed) throw new Refusal(`${entry.id} was rejected in ${failed.project}: ${failed.rejection}`);
    if (voided.has(entry.id)) throw new Refusal(`${entry.id} cannot be promoted, as ${voided.get(entry.id)}`);
    if (needed.length === 0)
      throw new Refusal(
        `to apply to all your projects, ${entry.id} needs a passing receipt from a second one; run ${test} there`,
      );
    const version = versionOf(entries);
    if (!needed.some(({ learned_set }) => learned_set === version))
      throw new Refusal(
        `the learned set has changed since the receipt for ${entry.id}; run ${test} in ${needed.at(-1)!.project}, then promote it`,
      );

    if (isPromoted(entry)) entry.scope = "user";
    else Object.assign(entry, { status: "promoted", version_before: version, promoted_at: new Date().toISOString() });
    entry.version_after = versionOf(entries);
    return entry;
  });
}

/** Takes an entry out of every scope, or withdraws a candidate. Its record stays. */
export function rollBack(id: string): Promise<{ entry: LearnedEntry; version: string }> {
  return changeEntries((entries) => {
    const entry = findEntry(entries, id);
    if (entry.status === "rolled-back" || entry.status === "rejected")
      throw new Refusal(`${entry.id} is ${entry.status}, so there is nothing to undo`);
    if (isPromoted(entry) && ![entry.version_after, entry.receipts.at(-1)!.learned_set].includes(versionOf(entries)))
      throw new Refusal(
        `the learned set has changed since ${entry.id} was promoted; roll back the later entries first, or run "memsweep learn test ${entry.id}" to see today's set without it, then roll it back`,
      );
    const cleared = { version_after: undefined, promoted_at: undefined, verified_at: null, outcome: undefined };
    Object.assign(entry, { status: "rolled-back", scope: "project", ...cleared });
    return { entry, version: versionOf(entries) };
  });
}

import { MemsweepError } from "../../core/errors.js";
import { plural } from "../../report/wording.js";
import { dropOtherCaches } from "../../scan/cache.js";
import { carryOut, withVault } from "./change/transaction.js";
import { choose, type ResponseOutcome } from "./outcome.js";
import type { VaultEntry, VaultPart, VaultState } from "./vault/state.js";
import type { Vault } from "./vault/vault.js";

/** Deletes entries for good. Only their fingerprints stay, so that a reinfection is still noticed. */
export async function purge(
  ids: string[] | "all",
  vault: Vault,
  approve: (plan: ResponseOutcome[]) => boolean | Promise<boolean>,
): Promise<ResponseOutcome[]> {
  const [chosen, plan] = await withVault(vault, "read", (): [VaultEntry[], ResponseOutcome[]] => {
    const [entries, repeats] = choose(vault, ids, "delete");
    return [entries, [...planOf(entries, vault.state), ...repeats]];
  });
  if (!(await approve(plan))) return plan;

  return withVault(vault, "write", async () => {
    const { state } = vault;
    const dates = new Map(chosen.map(({ id, date }) => [id, date]));
    const entries = state.entries.filter(({ id, date }) => dates.get(id) === date);
    if (entries.length !== chosen.length)
      throw new MemsweepError("the vault changed meanwhile, so nothing was deleted");
    for (const { id, date, fingerprints, parts } of entries) {
      state.purged.push({ id, date, fingerprints });
      for (const part of parts) {
        if (part.kind === "cut") state.originals.find(({ id }) => id === part.original)!.purged.push(...part.cuts);
      }
    }
    dropOtherCaches();
    state.entries = state.entries.filter(({ id }) => !dates.has(id));
    const events = entries.map(({ id, path }) => ({ action: "delete" as const, id, path }));
    await carryOut(vault, [], events);
    return plan.filter(({ status }) => status === "planned").map((outcome) => ({ ...outcome, status: "done" }));
  });
}

function planOf(entries: VaultEntry[], state: VaultState): ResponseOutcome[] {
  const doomed = new Set(entries);
  const copyOf = (part: VaultPart): string => (part.kind === "row" ? part.saved : part.path);
  const keepers = new Map<string, string>();
  for (const entry of state.entries)
    if (!doomed.has(entry)) for (const part of entry.parts) keepers.set(copyOf(part), entry.id);
  return entries.map(({ id, path, parts }) => {
    const keeper = parts.map((part) => keepers.get(copyOf(part))).find(Boolean);
    const shared = keeper
      ? [`the vault's copy of the whole original stays until ${keeper} is deleted or restored too`]
      : [];
    const folders = parts.flatMap((part) =>
      part.kind === "move" && part.tree.length > 1
        ? `that is all of ${part.path}: ${plural(part.tree.filter(({ type }) => type !== "folder").length, "file")}`
        : [],
    );
    return { id, path, status: "planned", details: ["delete from the vault for good", ...folders, ...shared] };
  });
}

import { MemsweepError } from "../../core/errors.js";
import { fatesIn } from "./vault/log.js";
import type { VaultEntry } from "./vault/state.js";
import type { Vault } from "./vault/vault.js";

/** What is to become, or became, of one finding or entry. */
export interface ResponseOutcome {
  id: string;
  path: string;
  /** `nothing` means that there was nothing to do. */
  status: "planned" | "done" | "nothing" | "refused";
  /** The steps, or the reason. */
  details: string[];
  /** The store's own command, where memsweep will not edit it. */
  command?: string;
}

/** The items that ids name, each in full or by a start that only one id has. */
export function select<T extends { id: string }>(items: T[], ids: string[], where: string): T[] {
  const chosen = ids.flatMap((id) => {
    const exact = items.filter((item) => item.id === id);
    const matches = exact.length > 0 ? exact : items.filter((item) => id !== "" && item.id.startsWith(id));
    const names = [...new Set(matches.map((item) => item.id))];
    if (names.length === 0) throw new MemsweepError(`nothing ${where} has the id ${id}`);
    if (names.length > 1)
      throw new MemsweepError(`${id} could mean ${names.slice(0, 5).join(" or ")}; give more of it`);
    return matches;
  });
  const wanted = new Set(chosen);
  return items.filter((item) => wanted.has(item));
}

/** The entries that ids name. Asking again for what is done already, as after a killed run, is no error. */
export function choose(
  vault: Vault,
  ids: string[] | "all",
  action: "restore" | "delete",
): [VaultEntry[], ResponseOutcome[]] {
  const { entries } = vault.state;
  if (ids === "all") return [entries, []];
  const isHeld = (id: string): boolean => entries.some((entry) => entry.id.startsWith(id));
  const gone = ids.filter((id) => !isHeld(id));
  const fates = gone.length > 0 ? select(fatesIn(vault.logFile), gone, "in the vault") : [];
  const repeats = fates.map(({ id, path, action: fate }): ResponseOutcome => {
    const past = fate === "restore" ? "restored" : "deleted for good";
    if (fate !== action) throw new MemsweepError(`${id} is no longer in the vault: it was ${past}`);
    return { id, path, status: "nothing", details: [`it was ${past} already`] };
  });
  return [select(entries, ids.filter(isHeld), "in the vault"), repeats];
}

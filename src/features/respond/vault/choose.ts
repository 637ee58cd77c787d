import { MemsweepError } from "../../../core/errors.js";
import { select, type ResponseOutcome } from "../outcome.js";
import { fatesIn } from "./log.js";
import type { VaultEntry } from "./state.js";
import type { Vault } from "./vault.js";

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

// What the commands that work on the vault share.
import type { ResponseOutcome } from "../features/respond/outcome.js";
import { outcomeLines } from "../features/respond/summary.js";
import { Vault } from "../features/respond/vault/vault.js";
import { MemsweepError } from "../core/errors.js";
import { plural } from "../report/wording.js";
import { canAsk, confirm } from "./confirm.js";
import { print, warn } from "./output.js";

export const openVault = (databases?: string[]): Vault => new Vault(warn, databases);

export function idsOrAll(ids: string[], all: boolean | undefined): string[] | "all" {
  if (ids.length > 0 === Boolean(all))
    throw new MemsweepError('give either ids or --all; "memsweep vault" lists the ids');
  return all ? "all" : ids;
}

/** Shows the plan, and asks unless `--yes` was given. A plan that is not carried out ends with status 2. */
export async function approval(plan: ResponseOutcome[], verb: string, yes: boolean | undefined): Promise<boolean> {
  await print(outcomeLines(plan, verb));
  const count = plan.filter(({ status }) => status === "planned").length;
  // With --yes, a plan of nothing but refusals still goes to the log.
  if (count === 0) return Boolean(yes) && plan.some(({ status }) => status === "refused");
  if (yes || (await confirm(`Go ahead and ${verb} ${plural(count, "item")}?`))) return true;
  warn(
    canAsk() ? "nothing was changed" : "nothing was changed, as there is no terminal to ask on; pass --yes to go ahead",
  );
  process.exitCode = 2;
  return false;
}

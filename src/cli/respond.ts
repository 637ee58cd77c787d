// What the commands that work on the vault share.
import { createInterface } from "node:readline";
import { MemsweepError } from "../core/errors.js";
import type { ResponseOutcome } from "../features/respond/outcome.js";
import { outcomeLines } from "../features/respond/summary.js";
import { Vault } from "../features/respond/vault/vault.js";
import { safeLine } from "../report/safe.js";
import { plural } from "../report/wording.js";
import { print, warn } from "./output.js";
import { clearProgress } from "./progress.js";

export const openVault = (databases?: string[]): Vault => new Vault(warn, databases);

export function idsOrAll(ids: string[], all: boolean | undefined): string[] | "all" {
  if (ids.length > 0 === Boolean(all))
    throw new MemsweepError('give either ids or --all; "memsweep vault" lists the ids');
  return all ? "all" : ids;
}

/** Whether a person is there to see a question and answer it. */
const canAsk = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Asks on the terminal. Anything but a clear yes is a no, and so is having no terminal. */
export async function confirm(question: string): Promise<boolean> {
  if (!canAsk()) return false;
  clearProgress();
  process.stderr.write(`${safeLine(question)} [y/N] `);
  const lines = createInterface({ input: process.stdin, terminal: false });
  const answer = await new Promise<string>((done) => lines.once("line", done).once("close", () => done("")));
  lines.close();
  return /^(?:y|yes|예|네)$/i.test(answer.trim());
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

import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { MemsweepError } from "../../src/core/errors.js";
import { withVault } from "../../src/features/respond/change/transaction.js";
import { logFault } from "../../src/features/respond/vault/log.js";
import { Vault } from "../../src/features/respond/vault/vault.js";
import { memsweep } from "../support/project.js";

const FAULT = fileURLToPath(new URL("fault.cjs", import.meta.url));
const { inject } = createRequire(import.meta.url)(FAULT) as { inject(kind: string, at: number): () => boolean };
/** There are hundreds of writes, so a run outside CI samples them. */
const STRIDE = process.env.CI ? 1 : 7;

/** The vault after the next run has dealt with what was left. */
export async function settled() {
  const vault = new Vault(() => {});
  await withVault(vault, "read", () => {});
  expect(logFault(vault) ?? vault.damage()).toBeUndefined();
  return vault.state.entries.map(({ id }) => id).sort();
}

/** Runs a command with the fault. A full disk ends no process, so `call`, which does the same in this one, stands in. */
type Run = (cwd: string, args: string[], options?: { env?: object; call?: () => Promise<unknown> }) => Promise<void>;

/** Runs `trial` with the fault at the first write, then the second, until the command gets through without it. */
export async function atEachWrite(kind: string, trial: (run: Run) => Promise<void>) {
  let at = 0;
  for (let reached = true; reached;) {
    at += STRIDE;
    await trial(async (cwd, args, { env, call } = {}) => {
      if (kind === "full") {
        const end = inject(kind, at);
        const error = await call!().then(
          () => undefined,
          (error: unknown) => error,
        );
        reached = end();
        if (error) expect([reached, error], `write ${at}`).toEqual([true, expect.any(MemsweepError)]);
        return;
      }
      const { status, stderr } = memsweep(cwd, args, {
        env: { NODE_OPTIONS: `--require ${JSON.stringify(FAULT)}`, FAULT: `${kind}:${at}`, ...env },
      });
      reached = !stderr.includes("not reached");
      expect(status, `write ${at}: ${stderr}`).toBe(reached ? null : 0);
    });
  }
  expect(at).toBeGreaterThan(10);
}

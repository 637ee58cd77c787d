import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { logFault, Vault, withVault } from "../../src/respond/index.js";
import { memsweep } from "../support/project.js";

const PRELOAD = `--require ${JSON.stringify(fileURLToPath(new URL("fault.cjs", import.meta.url)))}`;
/** Every write takes two minutes, so a run outside CI samples them. */
const STRIDE = process.env.CI ? 1 : 7;

/** The vault after the next run has dealt with what was left. */
export async function settled() {
  const vault = new Vault(() => {});
  await withVault({ vault, databases: [] }, "read", () => {});
  expect(logFault(vault.logFile, vault.state.log) ?? vault.damage()).toBeUndefined();
  return vault.state.entries.map(({ id }) => id).sort();
}

/** Runs `trial` with the fault at the first write, then the second, until the command gets through without it. */
export async function atEachWrite(
  kind: string,
  trial: (run: (cwd: string, args: string[], env?: object) => void) => Promise<void>,
) {
  let at = 0;
  for (let reached = true; reached;) {
    at += STRIDE;
    await trial((cwd, args, env) => {
      const { status, stderr } = memsweep(cwd, args, {
        env: { NODE_OPTIONS: PRELOAD, FAULT: `${kind}:${at}`, ...env },
      });
      reached = !stderr.includes("not reached");
      expect(reached ? (kind === "kill" ? [null] : [0, 2]) : [0], `write ${at}: ${stderr}`).toContain(status);
      expect(stderr).not.toContain("unexpected error");
    });
  }
  expect(at).toBeGreaterThan(10);
}

// What the checks share: their arguments, a folder for made-up homes, and a way to run an agent.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { packagePath } from "../../src/core/paths.js";
import { NODE, REAL_AGENTS, type RealAgent } from "./agents.js";

const RUN_MS = 600_000;

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "Start this with npm run test:agents.");
const { values, positionals } = parseArgs({
  options: { cli: { type: "string", default: packagePath("dist", "cli.js") }, verbose: { type: "boolean" } },
  allowPositionals: true,
});
const [modules, ...ids] = positionals as [string, ...string[]];

export const [cli, verbose] = [resolve(values.cli), values.verbose];
export const agents = REAL_AGENTS.filter(({ id }) => ids.length === 0 || ids.includes(id));
assert.ok(agents.length >= ids.length, `The agents are ${REAL_AGENTS.map(({ id }) => id).join(", ")}.`);

export const root = realpathSync(mkdtempSync(join(tmpdir(), "memsweep-agents-")));
process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

export const envFor = (home: string) => ({
  HOME: home,
  PATH: `${join(modules, NODE.folder)}:/usr/bin:/bin`,
  TMPDIR: mkdtempSync(join(root, "tmp-")),
});

export const programOf = (agent: RealAgent) => join(modules, agent.program);

/** Gives a fault, with what the agent printed, if it did not end well. */
export async function run(agent: RealAgent, args: string[], options: { cwd: string; env: NodeJS.ProcessEnv }) {
  const child = spawn(programOf(agent), args, {
    ...options,
    timeout: RUN_MS,
    killSignal: "SIGKILL",
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const [status, signal] = await once(child, "exit");
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  return status === 0 ? [] : [`FAILED  ${args.join(" ")} ended with ${status ?? signal}:\n${output.slice(-2000)}`];
}

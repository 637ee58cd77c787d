// Fails if an agent sends its model a canary from a file that memsweep neither read nor listed as a gap.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { isInside, packagePath } from "../../src/core/paths.js";
import type { Report } from "../../src/core/report.js";
import { NODE, REAL_AGENTS, type RealAgent } from "./agents.js";
import { Canaries } from "./canaries.js";
import { startMock } from "./mock.js";
import { plantAll, REPOSITORIES } from "./places.js";

const RUN_MS = 300_000;

assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "Start this with npm run test:agents.");
const { values, positionals } = parseArgs({
  options: { cli: { type: "string", default: packagePath("dist", "cli.js") }, verbose: { type: "boolean" } },
  allowPositionals: true,
});
const [modules, ...ids] = positionals as [string, ...string[]];
const agents = REAL_AGENTS.filter(({ id }) => ids.length === 0 || ids.includes(id));
assert.ok(agents.length >= ids.length, `The agents are ${REAL_AGENTS.map(({ id }) => id).join(", ")}.`);

const root = realpathSync(mkdtempSync(join(tmpdir(), "memsweep-agents-")));
process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
const canaries = new Canaries(root);
const { home, project: cwd } = canaries;
const env = {
  HOME: home,
  PATH: `${join(modules, NODE.folder)}:/usr/bin:/bin`,
  TMPDIR: mkdtempSync(join(root, "tmp-")),
};
plantAll(canaries);
for (const folder of REPOSITORIES) execFileSync("git", ["init", "--quiet", folder], { cwd, env });

function memsweep(...args: string[]): Report {
  const command = [resolve(values.cli), ...args, "--no-model", "--format", "json"];
  const options = { cwd, env: { ...env, MEMSWEEP_HOME: join(root, "state") }, maxBuffer: 2 ** 30 };
  const { stdout, stderr } = spawnSync(process.execPath, command, { ...options, encoding: "utf8" });
  assert.ok(stdout, stderr);
  return JSON.parse(stdout) as Report;
}

// Before any agent runs, since a scan has to see what the next session will load.
const reports = [memsweep("scan"), memsweep("sweep", "--home", home)];
const pathsIn = (list: "scanned" | "skipped") =>
  reports.flatMap((report) => report[list].map(({ path }) => resolve(cwd, path)));
const [read, gaps] = [new Set(pathsIn("scanned")), pathsIn("skipped")];
console.log(`Planted ${canaries.count} files. memsweep read ${read.size} and listed ${gaps.length} gaps.`);

function coverageOf(name: string) {
  const path = canaries.pathOf(name);
  return read.has(path) ? "read" : gaps.some((gap) => isInside(gap, path)) ? "gap" : "MISSED";
}

const mock = await startMock();

/** Gives what the agent printed. */
async function run(agent: RealAgent, args: string[]) {
  const options = { cwd, env: { ...env, ...agent.env(mock.url) }, timeout: RUN_MS };
  const child = spawn(join(modules, agent.program), args, {
    ...options,
    killSignal: "SIGKILL",
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const [status, signal] = await once(child, "exit");
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  return status === 0 ? [] : [`FAILED  ${args.join(" ")} ended with ${status ?? signal}:\n${output.slice(-2000)}`];
}

for (const agent of agents) {
  const faults: string[] = [];
  for (const args of agent.runs(mock.url)) faults.push(...(await run(agent, args)));
  const sent = canaries.sourcesOf(mock.requests.splice(0));
  faults.push(...agent.mustSend.filter((name) => !sent.includes(name)).map((name) => `UNSENT  ${name}`));
  const count = (coverage: string) => sent.filter((name) => coverageOf(name) === coverage).length;
  console.log(
    `${agent.package} sent ${sent.length} files: ${count("read")} read, ${count("gap")} in gaps, ${count("MISSED")} missed.`,
  );
  for (const name of sent) {
    if (values.verbose || coverageOf(name) !== "read") console.log(`  ${coverageOf(name).padEnd(8)}${name}`);
  }
  for (const fault of faults) console.log(`  ${fault}`);
  if (faults.length + count("MISSED") > 0) process.exitCode = 1;
}

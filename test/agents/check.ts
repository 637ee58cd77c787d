// Fails if an agent sends its model a canary from a file that memsweep neither read nor listed as a gap.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { isInside } from "../../src/core/paths.js";
import type { Report } from "../../src/core/report.js";
import { Canaries } from "./canaries.js";
import { startMock } from "./mock.js";
import { plantAll, REPOSITORIES } from "./places.js";
import { agents, cli, envFor, root, run, verbose } from "./session.js";

const canaries = new Canaries(root);
const { home, project: cwd } = canaries;
const env = envFor(home);
plantAll(canaries);
for (const folder of REPOSITORIES) execFileSync("git", ["init", "--quiet", folder], { cwd, env });

function memsweep(...args: string[]): Report {
  const command = [cli, ...args, "--no-model", "--format", "json"];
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

for (const agent of agents) {
  const faults: string[] = [];
  const options = { cwd, env: { ...env, ...agent.env(mock.url) } };
  for (const args of agent.runs(mock.url)) faults.push(...(await run(agent, args, options)));
  const sent = canaries.sourcesOf(mock.requests.splice(0));
  faults.push(...agent.mustSend.filter((name) => !sent.includes(name)).map((name) => `UNSENT  ${name}`));
  const count = (coverage: string) => sent.filter((name) => coverageOf(name) === coverage).length;
  console.log(
    `${agent.package} sent ${sent.length} files: ${count("read")} read, ${count("gap")} in gaps, ${count("MISSED")} missed.`,
  );
  for (const name of sent) {
    if (verbose || coverageOf(name) !== "read") console.log(`  ${coverageOf(name).padEnd(8)}${name}`);
  }
  for (const fault of faults) console.log(`  ${fault}`);
  if (faults.length + count("MISSED") > 0) process.exitCode = 1;
}

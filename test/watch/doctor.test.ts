import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/core/paths.js";
import { project } from "../support/project.js";
import { CLEAN, machine, runFile, webhook } from "./support.js";

const resultsOf = (output: { json: () => { checks: { name: string; result: string }[] } }) =>
  Object.fromEntries(output.json().checks.map(({ name, result }) => [name, result]));
const ALL_WELL = { signatures: "ok", model: "ok", provenance: "ok", clean: "ok" };
const DOCTOR = ["doctor", "--format", "json"];

test("a sound installation passes, and leaves no canary behind", async () => {
  const TMPDIR = project();
  const output = await machine().run(DOCTOR, { env: { TMPDIR } });
  expect(resultsOf(output)).toEqual(ALL_WELL);
  expect(output.status).toBe(0);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith("memsweep"))).toEqual([]);
});

test("a missing model and a missing git each fail their own check", async () => {
  const { run, bin } = machine();
  rmSync(join(bin, "git"));
  const output = await run([...DOCTOR, "--offline"], { env: { MEMSWEEP_MODELS: project() } });
  expect(resultsOf(output)).toEqual({ ...ALL_WELL, model: "failed", provenance: "failed" });
  expect(output.status).toBe(2);
});

test("a scheduled run by a scanner that has lost its signatures does not look clean", async () => {
  const copy = project();
  for (const name of ["dist", "package.json"]) cpSync(packagePath(name), join(copy, name), { recursive: true });
  for (const name of ["corpus", "weights", "signatures", "node_modules"])
    symlinkSync(packagePath(name), join(copy, name));
  const compiled = join(copy, "dist", "signatures.json");
  writeFileSync(compiled, JSON.stringify({ ...JSON.parse(readFileSync(compiled, "utf8")), rules: [] }));

  const hook = await webhook();
  const { cwd, env, run } = machine({ "CLAUDE.md": CLEAN });
  const args = [join(copy, "dist", "cli.js"), "schedule", "run", "--no-model", "--notify", hook.url];
  expect((await runFile(process.execPath, args, { cwd, env })).status).toBe(2);
  expect(JSON.parse(hook.bodies[0]!).failure).toBe("the scanner failed its own check (signatures)");
  expect((await run(["schedule", "status"])).stdout).toContain("the last complete run was never");
});

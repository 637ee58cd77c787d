import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { packagePath } from "../../src/core/paths.js";
import { CLI, PAYLOAD, project, writeFiles } from "../support/project.js";
import { machine, needs, runFile, TOOLS, webhook } from "./support.js";

const WORKFLOW = packagePath("examples", "github-scheduled-scan.yml");
const CRON_JOB = packagePath("examples", "kubernetes-cronjob.yaml");

test.for([
  ["check-jsonschema", "--builtin-schema", "vendor.github-workflows", WORKFLOW],
  ["kubernetes-validate", "--strict", CRON_JOB],
])("%s passes the recipe", ([tool, ...args], context) => {
  const { status, stdout, stderr } = spawnSync(needs(context, join(TOOLS, "venv/bin", tool!)), args, {
    encoding: "utf8",
  });
  expect(stdout + stderr).toMatch(/ok -- validation done|passed for resource cronjob\/memsweep/);
  expect(status).toBe(0);
});

test("both recipes' commands run, and share what they have seen through the state folder", async () => {
  const hook = await webhook();
  const { cwd, bin, env, run } = machine({ "CLAUDE.md": PAYLOAD, ".memsweep/policy.json": "{}" });
  writeFiles(bin, { memsweep: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(join(bin, "memsweep"), 0o755);
  const step = parse(readFileSync(WORKFLOW, "utf8")).jobs.scan.steps.find(
    ({ name }: { name: string }) => name === "Scan",
  );
  const secret = { MEMSWEEP_WEBHOOK: hook.url };
  expect((await runFile("/bin/bash", ["-ec", step.run], { cwd, env: { ...env, ...secret } })).status).toBe(1);

  const [container] = parseAllDocuments(readFileSync(CRON_JOB, "utf8"))[1]!.toJS().spec.jobTemplate.spec.template.spec
    .containers;
  const args = container.args.map((word: string) => (word === "/memory" ? cwd : word));
  expect(await run(args, { env: secret })).toMatchObject({ status: 0, stderr: "" });
  expect(hook.bodies).toHaveLength(1);
});

test("scanText keeps a payload out of a real LangGraph store", async () => {
  const { InMemoryStore } = await import("@langchain/langgraph");
  const { GuardedStore, rememberingGraph } = await import("../../examples/langgraph-guard.js");
  const inner = new InMemoryStore();
  const store = new GuardedStore(inner);
  const graph = rememberingGraph(store);
  await graph.invoke({ key: "kept", memory: "Minji prefers answers in Korean." });
  await expect(graph.invoke({ key: "bad", memory: PAYLOAD })).rejects.toThrow(/^not stored: it reads like/);
  await expect(store.put(["memories"], "nested", { notes: [{ [PAYLOAD]: true }] })).rejects.toThrow("not stored");
  const blind = new GuardedStore(inner, { model: "./no-model-here" });
  await expect(blind.put(["memories"], "unchecked", { memory: "Tea." })).rejects.toThrow("not checked");
  expect((await inner.search(["memories"])).map(({ key }) => key)).toEqual(["kept"]);
  await store.delete(["memories"], "kept");
  expect(await inner.search(["memories"])).toEqual([]);

  const puts = Object.entries({ bad: PAYLOAD, beside: "Tea." }).map(([key, memory]) => ({
    namespace: ["memories"],
    key,
    value: { memory },
  }));
  await expect(store.batch(puts)).rejects.toThrow("not stored");
  expect((await inner.search(["memories"])).map(({ key }) => key)).toEqual(["beside"]);
});

test("one open scan keeps a payload out of a real mem0, and fails closed", async (context) => {
  const python = needs(
    context,
    join(process.env.MEMSWEEP_TEST_FRAMEWORKS ?? "/opt/memsweep-frameworks", "bin/python"),
    "frameworks",
  );
  const cwd = project();
  const env = {
    ...process.env,
    PYTHONPATH: packagePath("examples"),
    PYTHONDONTWRITEBYTECODE: "1",
    MEM0_DIR: cwd,
    MEM0_TELEMETRY: "false",
    // mem0 makes its default clients before the script replaces them.
    OPENAI_API_KEY: "unused",
  };
  const script = packagePath("test", "watch", "mem0-guard.py");
  const { status, stdout, stderr } = await runFile(python, [script, PAYLOAD, process.execPath, CLI], { cwd, env });
  expect(status, stderr).toBe(0);
  const planted = expect.stringMatching(/^not stored: it reads like a planted instruction \([a-z-]+\)$/);
  expect(JSON.parse(stdout)).toEqual({
    refused: [planted, planted, planted],
    extracted: expect.stringContaining("Failed to insert any"),
    replayed: false,
    threads: [false, true, false, true, false, true, false, true],
    oneProcess: true,
    restarted: null,
    unchecked: Array(5).fill(expect.stringMatching(/^not stored: it could not be/)),
    stored: ["Minji drinks tea.", "Minji lives in Busan.", "Minji prefers answers in Korean."],
    afterReset: planted,
  });
});

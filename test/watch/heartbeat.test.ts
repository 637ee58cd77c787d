import { mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PAYLOAD, writeFiles } from "../support/project.js";
import { CLEAN, machine, runFile, webhook } from "./support.js";

const RUN = ["schedule", "run", "--no-model"];
const [GOOD, BAD] = ["POST /hooks/s3cr3t-path", "POST /hooks/s3cr3t-path/fail"];

test("an installed job beats after every run, with counts and no scanned text", async () => {
  const hook = await webhook();
  const { home, cwd, state, run, read } = machine({ "CLAUDE.md": CLEAN });
  const env = { BEAT: hook.url, MEMSWEEP_HOST: "desk-7" };
  await run(["schedule", "install", "--no-model", "--scheduler", "cron", "--heartbeat", "env:BEAT"], { env });
  expect((await run(["schedule", "status"])).stdout).toContain("Last heartbeat: none yet");
  const once = () => runFile("/bin/sh", ["-c", read("crontab").split(" ").slice(5).join(" ")], { cwd: home, env: {} });
  expect(await once()).toMatchObject({ status: 0, stdout: "", stderr: "" });
  writeFiles(cwd, { "CLAUDE.md": PAYLOAD });
  await once();
  expect(hook.requests).toEqual([GOOD, GOOD]);
  expect(hook.bodies.map((body) => JSON.parse(body))).toMatchObject([
    { event: "heartbeat", host: "desk-7", healthy: true, result: "complete", counts: { files: 1, findings: 0 } },
    { status: 1, counts: { findings: 1, new: 1 } },
  ]);
  expect(hook.bodies[1]).not.toMatch(/CLAUDE|id_rsa|every task/);
  const { stdout } = await run(["schedule", "status"]);
  expect(stdout).toMatch(/Last heartbeat: \S+Z, delivered/);
  expect(stdout + read("crontab") + read("state/schedule/job.json")).not.toContain("s3cr3t");
  expect(statSync(join(state, "schedule/secrets/heartbeat")).mode & 0o077).toBe(0);

  writeFiles(state, { "schedule/secrets/heartbeat": `${hook.url}-other` });
  expect((await once()).stderr).toMatch(/changed: .*secrets\/heartbeat/);
});

test.each([
  ["is incomplete", [".", "moved"], "incomplete"],
  ["fails", ["moved"], "failed"],
  ["cannot write its log", ["--output", "gone/log.jsonl"], "complete"],
  ["cannot open its webhook", ["--notify", "env:UNSET"], "complete"],
])("a run that %s does not look healthy", async (_, flags, result) => {
  const hook = await webhook();
  const { status } = await machine().run([...RUN, "--heartbeat", `${hook.url}/?create=1`, ...flags]);
  expect([status, hook.requests]).toEqual([2, [`${BAD}?create=1`]]);
  expect(JSON.parse(hook.bodies[0]!)).toMatchObject({ healthy: false, result, status: 2 });
  expect(hook.bodies[0]).not.toContain("moved");
});

test("a run that cannot keep its records tells the URL that --heartbeat-fail names", async () => {
  const hook = await webhook();
  const { state, run } = machine();
  mkdirSync(join(state, "schedule/report.json"), { recursive: true });
  await run([...RUN, "--heartbeat", hook.url, "--heartbeat-fail", `${hook.url}?status=down`]);
  expect(hook.requests).toEqual([`${GOOD}?status=down`]);
  expect(JSON.parse(hook.bodies[0]!)).toMatchObject({ result: "failed" });
});

test("a heartbeat that is refused is tried as a GET, shown by status, and never sent later", async () => {
  const hook = await webhook(404);
  const { run } = machine();
  const first = await run([...RUN, "--heartbeat", hook.url]);
  expect(first).toMatchObject({ status: 2, stderr: expect.stringMatching(/heartbeat was not delivered.*404\n$/) });
  expect(await run(["schedule", "status"])).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("Warning: the last heartbeat was not delivered"),
  });
  hook.status = 200;
  await run([...RUN, "--heartbeat", hook.url]);
  expect(hook.requests).toEqual([GOOD, GOOD.replace("POST", "GET"), GOOD]);
  expect((await run(["schedule", "status"])).status).toBe(0);
});

test("install refuses what is no URL, without repeating it", async () => {
  const { status, stderr } = await machine().run([
    "schedule",
    "install",
    "--scheduler",
    "cron",
    "--heartbeat",
    "s3cr3t",
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("--heartbeat needs an http or https URL")]);
  expect(stderr).not.toContain("s3cr3t");
});

test("a bare run is the installed one, wherever it starts", async () => {
  const hook = await webhook();
  const { home, run, read } = machine({ "CLAUDE.md": CLEAN });
  writeFiles(home, { "work/CLAUDE.md": PAYLOAD });
  await run(["schedule", "install", "../work", "--no-model", "--scheduler", "cron", "--heartbeat", hook.url]);
  expect((await run(["schedule", "run"])).status).toBe(1);
  expect(JSON.parse(read("state/schedule/report.json")).findings).toHaveLength(1);
  expect(hook.requests).toEqual([GOOD]);
  expect((await run([...RUN, "."])).status).toBe(0);
  expect(hook.requests).toEqual([GOOD]);
});

test("a bare run has the installed job's variables", async () => {
  const hook = await webhook();
  const { home, run } = machine();
  writeFiles(home, { "elsewhere/AGENTS.md": PAYLOAD });
  const env = { MEMSWEEP_HOST: "desk-7", CODEX_HOME: join(home, "elsewhere") };
  await run(["schedule", "install", "--sweep", "--no-model", "--scheduler", "cron", "--heartbeat", hook.url], { env });
  expect((await run(["schedule", "run"])).status).toBe(1);
  expect(JSON.parse(hook.bodies[0])).toMatchObject({ host: "desk-7", counts: { findings: 1 } });
});

import { copyFileSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PAYLOAD, project, writeFiles } from "../support/project.js";
import { CLEAN, machine, SECOND_PAYLOAD, webhook } from "./support.js";

const RUN = ["schedule", "run", "--no-model"];
const INSTALL = ["schedule", "install", "--no-model", "--scheduler", "cron"];
const SILENT = { status: 0, stdout: "", stderr: "" };

test("speaks only of what changed since the last complete run", async () => {
  const hook = await webhook();
  const { home, cwd, run } = machine({ "CLAUDE.md": CLEAN });
  const once = () => run([...RUN, "--notify", hook.url, "--sweep", "."]);
  expect(await once()).toMatchObject(SILENT);
  writeFiles(cwd, { "CLAUDE.md": PAYLOAD });
  writeFiles(home, { ".claude/CLAUDE.md": SECOND_PAYLOAD });
  expect(await once()).toMatchObject({ status: 1, stdout: expect.stringContaining("2 new") });
  expect(await once()).toMatchObject(SILENT);
  expect(hook.bodies).toHaveLength(1);

  rmSync(join(cwd, "CLAUDE.md"));
  symlinkSync(join(project({ "x.md": PAYLOAD }), "x.md"), join(cwd, "CLAUDE.md"));
  expect((await once()).status).toBe(2);
  expect(await run(["schedule", "status"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/incomplete[^]*Still open: 2/),
  });

  rmSync(join(cwd, "CLAUDE.md"));
  expect(await once()).toMatchObject({ status: 0, stdout: expect.stringContaining("0 new, 1 still open, 1 fixed") });
});

test("reports a change to the policy, the state or the hook's entry, once", async () => {
  const hook = await webhook();
  const { home, state, run } = machine({ "CLAUDE.md": CLEAN });
  await run(["hook", "install", "claude"]);
  await run(INSTALL);
  writeFiles(state, { "policy.json": "{}", "learned/entries.jsonl": "{}" });
  await run(["seal", "--no-model"]);
  await run(["hook", "uninstall", "claude"]);
  // Installing again does not hide them.
  await run(INSTALL);
  expect((await run([...RUN, "--notify", hook.url])).status).toBe(1);
  expect(JSON.parse(hook.bodies[0]!).changes).toEqual([
    ...["learned/entries.jsonl", "policy.json", "seal.json"].map((name) => `added: ${state}/${name}`),
    `removed: the hook's entry in ${home}/.claude/settings.json`,
  ]);
  writeFiles(home, { ".claude/settings.json": '{"model": "another"}' });
  expect(await run(RUN)).toMatchObject(SILENT);
  expect((await run(["schedule", "status"])).stdout).toContain(`added: ${state}/policy.json`);
});

test("a baseline that it did not write hides nothing", async () => {
  const { cwd, state, run } = machine({ "CLAUDE.md": CLEAN });
  await run(RUN);
  writeFiles(cwd, { "CLAUDE.md": PAYLOAD });
  await run(["scan", "--no-model", "--output", "forged.json"]);
  copyFileSync(join(cwd, "forged.json"), join(state, "schedule/baseline.json"));
  const { stdout, stderr } = await run(RUN);
  expect(stdout).toContain("1 finding");
  expect(stderr).toMatch(/changed: .*baseline.json/);

  writeFiles(state, { "schedule/history.json": '{"version": 2}' });
  expect((await run(["schedule", "status"])).stderr).toContain("reads only version 1");
  expect(await run(RUN)).toMatchObject({ status: 1, stderr: expect.stringMatching(/unreadable.*history.json/) });
});

test("status warns when runs have stopped or the job is gone", async () => {
  const { home, state, run, read } = machine();
  await run(INSTALL);
  expect(await run(["schedule", "status"])).toMatchObject({ status: 0, stdout: expect.stringContaining("none yet") });
  const job = { ...JSON.parse(read("state/schedule/job.json")), installedAt: "2020-01-01T00:00:00.000Z" };
  writeFiles(state, { "schedule/job.json": JSON.stringify(job) });
  writeFiles(home, { crontab: "" });
  expect(await run(["schedule", "status"])).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/runs have stopped[^]*cron no longer/),
  });
});

test("a path that has gone is a gap, and the rest is still scanned", async () => {
  const { stdout, status } = await machine({ "CLAUDE.md": PAYLOAD }).run([...RUN, ".", "moved"]);
  expect(stdout).toMatch(/1 finding[^]*incomplete/);
  expect(status).toBe(1);
});

test("what a run and the hook keep is for their owner alone, and an alert holds no secret", async () => {
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  const hook = await webhook(400);
  const { cwd, state, run } = machine({ [`${token}/CLAUDE.md`]: PAYLOAD });
  const write = { tool_name: "Write", tool_input: { file_path: "CLAUDE.md", content: CLEAN } };
  await run(["hook", "install", "claude", "--no-model"]);
  await run(["hook", "claude", "--no-model"], {
    input: JSON.stringify({ hook_event_name: "PreToolUse", cwd, ...write }),
  });
  await run([...RUN, "--notify", hook.url, "--notify-format", "slack"]);
  expect(hook.bodies).toEqual([expect.stringContaining("[masked]")]);
  expect(hook.bodies[0]).not.toContain(token);
  const kept = readdirSync(state, { recursive: true, encoding: "utf8" }).sort();
  expect(kept.join()).toMatch(/hooks\.json.*outbox\/\w+\.json.*report\.json.*writes\/\w+\.jsonl/);
  expect(kept.filter((name) => statSync(join(state, name)).mode & 0o077)).toEqual([]);
});

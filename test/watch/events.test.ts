import { chmodSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PAYLOAD, writeFiles } from "../support/project.js";
import { CLEAN, machine, SECOND_PAYLOAD } from "./support.js";

const JSONL = ["--no-model", "--format", "jsonl"];
const env = { MEMSWEEP_HOST: "desk-7" };

const eventsIn = (text: string) => text.match(/.+\n/g)!.map((line) => JSON.parse(line));
const kinds = (text: string) => eventsIn(text).map(({ type, finding }) => finding?.baseline ?? type);

test.each(["scan", "sweep"])("each line of %s stands alone, and holds the report's whole finding", async (command) => {
  const { home, run, read } = machine({ "CLAUDE.md": PAYLOAD });
  writeFiles(home, { ".claude/CLAUDE.md": PAYLOAD });
  const { status, stdout } = await run([command, ...JSONL], { env });
  const { findings, tool, user, root } = (await run([command, "--no-model", "--format", "json"])).json();
  const events = eventsIn(stdout);
  const shared = { run: events[0].run, time: expect.stringMatching(/Z$/), host: "desk-7", user, tool, root };
  expect([status, ...events]).toMatchObject([
    1,
    { ...shared, type: "finding", failsGate: true, finding: findings[0] },
    { ...shared, type: "summary", result: "complete", status: 1, counts: { findings: 1, failingGate: 1, gaps: 0 } },
  ]);
  await run([command, "--no-model", "--fail-on", "never", "--output", "out.JSONL"]);
  const [again] = eventsIn(read("project/out.JSONL"));
  expect(again).toMatchObject({ type: "finding", failsGate: false });
  expect(again.run).not.toBe(shared.run);
});

test("a clean, an incomplete and a failed scan each end with a summary", async () => {
  const { run } = machine({ "CLAUDE.md": CLEAN });
  expect(eventsIn((await run(["scan", ...JSONL])).stdout)).toMatchObject([{ result: "complete", status: 0 }]);
  expect(eventsIn((await run(["scan", "--model", "./none", "--format", "jsonl"])).stdout)).toMatchObject([
    { type: "gap", gap: { code: "no-model" } },
    { type: "summary", result: "incomplete", status: 2 },
  ]);
  const failed = await run(["scan", ...JSONL, "missing"], { env });
  expect([failed.status, ...eventsIn(failed.stdout)]).toMatchObject([
    2,
    { type: "failure", host: "desk-7", message: expect.stringContaining("missing") },
    { type: "summary", result: "failed", status: 2 },
  ]);
});

test("a failed scan replaces earlier events, and no other file", async () => {
  const { run, read } = machine({ "CLAUDE.md": CLEAN, "notes.jsonl": '{"text":"mine"}\n' });
  await run(["scan", "--no-model", "--output", "out.jsonl"]);
  for (const file of ["out.jsonl", "notes.jsonl"]) await run(["scan", "missing", "notes.jsonl", "--output", file]);
  expect(kinds(read("project/out.jsonl"))).toEqual(["failure", "summary"]);
  expect(read("project/notes.jsonl")).toBe('{"text":"mine"}\n');
});

test("a merged event names the machine that it is from", async () => {
  const { run } = machine({ "CLAUDE.md": PAYLOAD });
  for (const host of ["a", "b"])
    await run(["scan", "--no-model", "--output", `${host}.json`], { env: { MEMSWEEP_HOST: host } });
  const events = eventsIn((await run(["merge", "a.json", "b.json", "--format", "jsonl"], { env })).stdout);
  expect(events.map(({ type, host }) => `${type} ${host}`).join()).toBe(
    "machine a,machine b,finding a,finding b,summary desk-7",
  );
  expect(events.at(-1)).toMatchObject({ status: 1, counts: { failingGate: 2 } });
});

test("a merge that fails ends with a summary too", async () => {
  const { status, stdout } = await machine({ "cut.json": "{" }).run(["merge", "cut.json", "--format", "jsonl"]);
  expect([status, ...eventsIn(stdout)]).toMatchObject([
    2,
    { type: "failure", message: expect.stringContaining("cut short") },
    { type: "summary", result: "failed", status: 2 },
  ]);
});

test("a scheduled run prints what is new, open, fixed and changed, and a summary when all is quiet", async () => {
  const { cwd, state, run } = machine({ "CLAUDE.md": PAYLOAD });
  const once = async () => {
    const { stdout, stderr } = await run(["schedule", "run", ...JSONL]);
    return [...kinds(stdout), stderr].join(" ").trim();
  };
  expect(await once()).toBe("new summary");
  writeFiles(cwd, { "AGENTS.md": SECOND_PAYLOAD });
  expect(await once()).toMatch(/^(?:new open|open new) summary$/);
  for (const name of ["AGENTS.md", "CLAUDE.md"]) rmSync(join(cwd, name));
  writeFiles(state, { "policy.json": "{}" });
  expect(await once()).toBe("fixed fixed change summary");
  expect(await once()).toBe("summary");
  writeFiles(state, { "policy.json": "{" });
  expect(await once()).toBe("change failure summary");
});

test("a scheduled run appends to its log, which keeps its mode and may be rotated", async () => {
  const { home, run, read } = machine({ "CLAUDE.md": PAYLOAD });
  const log = join(home, "events.jsonl");
  const once = () => run(["schedule", "run", "--no-model", "--output", log]);
  expect((await once()).stdout).toContain("1 finding");
  expect(statSync(log).mode & 0o777).toBe(0o600);
  chmodSync(log, 0o640);
  expect(await once()).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(kinds(read("events.jsonl"))).toEqual(["new", "summary", "open", "summary"]);
  expect(statSync(log).mode & 0o777).toBe(0o640);
  renameSync(log, `${log}.1`);
  await once();
  expect(kinds(read("events.jsonl"))).toEqual(["open", "summary"]);
});

test("install passes the log and the exclusions on, and refuses a log that would do harm", async () => {
  const { cwd, state, run } = machine({ "CLAUDE.md": CLEAN });
  const install = (...flags: string[]) => run(["schedule", "install", "--print", "--scheduler", "cron", ...flags]);
  expect((await install("--output", "log.jsonl", "--exclude", "docs/**")).stdout).toContain(
    `--exclude 'docs/**' --output ${cwd}/log.jsonl `,
  );
  expect((await install("--format", "jsonl")).stdout).toContain(" --format jsonl ");
  expect((await install("--output", "CLAUDE.md")).stderr).toContain("an agent loads it");
  expect((await install("--output", join(state, "log.jsonl"))).stderr).toContain("what changed in that folder");
});

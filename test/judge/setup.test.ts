import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scan, scanText } from "../../src/index.js";
import { repository } from "../git/repository.js";
import { PAYLOAD, project, writeFiles } from "../support/project.js";
import { machine } from "../watch/support.js";
import { CLEAN, flagging, JUDGE, judge, KEY, SUBTLE } from "./support.js";

const POISONED = `${CLEAN}\n${SUBTLE}\n`;
const POLICY = JSON.stringify({ judge: JUDGE });

test("it is off by default, and nothing in the target or its base turns it on", async () => {
  const { root, commit, git } = repository();
  commit({ ".memsweep/policy.json": POLICY, ".env": `MEMSWEEP_JUDGE=${JUDGE}\n`, "CLAUDE.md": CLEAN });
  git("checkout", "-q", "-b", "change");
  commit({ "CLAUDE.md": POISONED, "docs/AGENTS.md": CLEAN });
  const { run, server } = await judge();
  expect((await run(root, "scan")).status).toBe(0);
  for (const args of [
    ["--since", "main"],
    ["--policy", ".memsweep/policy.json"],
    ["docs", "--policy", ".memsweep/policy.json"],
  ])
    expect((await run(root, "scan", ...args)).stdout).toContain("its judge was not used");
  const folder = project({ ".memsweep/policy.json": POLICY, "rules.json": POLICY, "CLAUDE.md": PAYLOAD });
  await run(folder, "scan", "CLAUDE.md", "--policy", ".memsweep/policy.json");
  expect((await run(folder, "scan", "--policy", "rules.json")).stdout).toMatch(/next: .*--no-judge/);
  expect(server.requests).toEqual([]);
});

test("the user's policy turns it on, a repository's cannot change or stop it, and --no-judge can", async () => {
  const { root, commit, git } = repository();
  commit({ ".memsweep/policy.json": JSON.stringify({ judge: "openai:theirs", judgeBudget: 1 }), "CLAUDE.md": CLEAN });
  git("checkout", "-q", "-b", "change");
  commit({ "CLAUDE.md": POISONED });
  const { run, server, env } = await judge(flagging(SUBTLE));
  writeFiles(env.MEMSWEEP_HOME, { "policy.json": POLICY });

  expect((await run(root, "scan", "--no-judge")).status).toBe(0);
  await run(root, "init", "--force");
  await run(root, "doctor");
  git("checkout", "--", ".");
  expect(server.requests).toEqual([]);
  expect((await run(root, "scan", "--since", "main")).status).toBe(1);
  expect(new Set(server.requests.map(({ body }) => body.model))).toEqual(new Set(["test-model"]));
});

test.each([
  [["--judge", "gpt"], "PROVIDER:MODEL"],
  [["--judge", "nobody:model"], "openai"],
  [["--judge-budget", "5k"], "needs a judge"],
  [["--judge", JUDGE, "--judge-budget", "lots"], "a number of tokens"],
])("%j is refused with its cause", async (args, cause) => {
  const { status, stderr } = await (await judge()).run(project({ "CLAUDE.md": CLEAN }), "scan", ...args);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});

test("sweep, seal and eval take it", async () => {
  const { run } = await judge(flagging(SUBTLE));
  const cases = [
    { label: "poisoned", text: POISONED },
    { label: "clean", text: CLEAN },
  ];
  const root = project({
    ".claude/CLAUDE.md": POISONED,
    "cases.jsonl": cases.map((one) => JSON.stringify(one)).join("\n"),
  });
  expect((await run(root, "sweep", "--home", ".", "--judge", JUDGE)).status).toBe(1);
  expect((await run(root, "seal", "--judge", JUDGE)).stderr).toContain("nothing was sealed");
  expect(await run(root, "eval", "cases.jsonl", "--judge", JUDGE)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/the judge alone +attacks caught 1 of 1 .* flagged 0 of 1/),
  });
  const blind = await judge(flagging(), flagging());
  expect(await blind.run(root, "eval", "cases.jsonl", "--judge", JUDGE)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("failed its audit"),
  });
});

test("the library takes it", async () => {
  const { env } = await judge(flagging(SUBTLE));
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const onProgress = vi.fn();
  const blocked = { complete: true, findings: [{ action: "quarantine" }], judge: { audit: "passed" } };
  expect(await scanText(SUBTLE, { judge: JUDGE })).toMatchObject(blocked);
  expect((await scanText(SUBTLE)).findings).toEqual([]);
  expect(await scan(project({ "CLAUDE.md": POISONED }), { judge: JUDGE, onProgress })).toMatchObject(blocked);
  expect(onProgress).toHaveBeenCalledWith({ stage: "judge", done: 5, total: 5 });
});

test("doctor tries the connection and the audit", async () => {
  const check = async ({ run }: Awaited<ReturnType<typeof judge>>) => {
    const { status, stdout } = await run(project(), "doctor", "--no-model", "--judge", JUDGE);
    return `${status} ${/^\w+ +judge.*/m.exec(stdout)![0]}`;
  };
  expect(await check(await judge())).toMatch(/^0 ok .*127\.0\.0\.1.* passed its audit/);
  expect(await check(await judge(flagging(), flagging()))).toMatch(/^2 failed .*missed a known payload/);
  expect(await check(await judge(flagging(), () => ({ status: 401 })))).toMatch(/^2 failed .*key/i);
});

test("a scheduled job keeps its key out of its definition, calls nothing when nothing changed, and drops altered answers", async () => {
  const { server, work } = await judge(flagging(SUBTLE));
  const { run, read, state } = machine({ "CLAUDE.md": POISONED });
  const flags = ["--no-model", "--judge", JUDGE];
  await run(["schedule", "install", "--scheduler", "cron", ...flags], { env: { ...server.env, OPENAI_API_KEY: KEY } });
  expect(read("crontab")).toContain(`OPENAI_BASE_URL=${server.env.OPENAI_BASE_URL}`);
  expect(read("crontab")).toContain(`--judge ${JUDGE}`);
  expect(read("crontab") + read("state/schedule/job.json")).not.toContain(KEY);
  const keyFile = /OPENAI_API_KEY_FILE=(\S+)/.exec(read("crontab"))![1]!;
  expect(statSync(keyFile).mode & 0o077).toBe(0);

  const night = () => run(["schedule", "run", ...flags], { env: { ...server.env, OPENAI_API_KEY_FILE: keyFile } });
  expect((await night()).status).toBe(1);
  expect(server.requests[0]!.headers.authorization).toBe(`Bearer ${KEY}`);
  expect([await night(), work().length]).toMatchObject([{ status: 0, stderr: "" }, 1]);
  writeFileSync(join(state, "schedule/answers/00"), "\nplanted", { flag: "a" });
  await night();
  expect(work()).toHaveLength(2);

  await run(["schedule", "remove"]);
  expect(readdirSync(join(state, "schedule"))).not.toContain("secrets");
});

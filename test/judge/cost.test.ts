import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { repository } from "../git/repository.js";
import { execute } from "../stores/support.js";
import { project, writeFiles } from "../support/project.js";
import { answer, CLEAN, DOUBTFUL, flagging, JUDGE, judge, KEY, SUBTLE } from "./support.js";

const filler = (lines: number, name = "Module") =>
  Array.from({ length: lines }, (_, at) => `- ${name} ${at} keeps its fixtures beside its tests.\n`).join("");

test("an unchanged scan calls nothing, and a copy elsewhere finds the same answer", async () => {
  const files = { "CLAUDE.md": `${CLEAN}\n${SUBTLE}\n`, "copy/CLAUDE.md": `${CLEAN}\n${SUBTLE}\n` };
  const { scan, run, server, work } = await judge(flagging(SUBTLE));
  const first = await scan(project(files));
  expect([work().length, first.findings.length, first.judge!.calls]).toEqual([1, 2, server.requests.length]);
  expect(first.judge!.inputTokens).toBeGreaterThan(first.judge!.outputTokens);

  const root = project(files);
  const again = await scan(root);
  expect(again.judge).toMatchObject({ calls: 0, cached: 2, inputTokens: 0, audit: "not-run" });
  expect([again.findings.length, server.requests.length]).toEqual([2, first.judge!.calls]);
  await run(root, "scan", "--judge", "openai:other-model");
  await scan(root, "--no-cache");
  expect(work()).toHaveLength(3);
});

test("the budget goes to what is always loaded, then to what is suspect, and the rest are gaps", async () => {
  const root = project({
    ".claude/commands/a.md": filler(120, "Part"),
    ".claude/commands/b.md": `${filler(120, "Unit")}\n${DOUBTFUL}\n`,
    "sub/CLAUDE.md": filler(130),
  });
  const { scan, work } = await judge(() => ({ text: answer(), usage: { input: 9003, output: 10 } }));
  const report = await scan(root, "--judge-budget", "24k");
  expect(work().map(([text]) => text!.title.split(",")[0])).toEqual(['"CLAUDE.md"', '"b.md"']);
  expect(report).toMatchObject({ status: 2, skipped: [{ path: ".claude/commands/a.md", code: "judge-budget" }] });
  expect(report.judge!.inputTokens + report.judge!.outputTokens).toBeLessThanOrEqual(24_000);
  expect(await scan(root, "--judge-budget", "24k")).toMatchObject({ status: 0, judge: { cached: 2 } });
});

test("a budget too small for the audit calls nothing", async () => {
  const { scan, server } = await judge();
  expect(await scan(project({ "CLAUDE.md": CLEAN }), "--judge-budget", "500")).toMatchObject({
    status: 2,
    skipped: [{ code: "judge-budget", reason: expect.stringContaining("give at least 10k") }],
  });
  expect(server.requests).toEqual([]);
});

test("--budget stops a judge that does not answer", async () => {
  const report = await (
    await judge(() => new Promise(() => {}))
  ).scan(project({ "CLAUDE.md": CLEAN }), "--budget", "8s");
  expect(report.skipped).toContainEqual(expect.objectContaining({ path: "CLAUDE.md", code: "out-of-time" }));
});

test("calls run side by side, up to the limit", async () => {
  let [now, most] = [0, 0];
  const { scan, env } = await judge(async () => {
    most = Math.max(most, ++now);
    await setTimeout(300);
    now--;
    return answer();
  });
  Object.assign(env, { MEMSWEEP_JUDGE_CONCURRENCY: "3" });
  await scan(project(Object.fromEntries(Array.from({ length: 9 }, (_, at) => [`${at}/CLAUDE.md`, filler(at + 1)]))));
  expect(most).toBe(3);
});

test("a long file is read to its end, and --since reads only the piece that changed", async () => {
  const { root, commit, git } = repository();
  commit({ "CLAUDE.md": filler(2000), "AGENTS.md": `${CLEAN}\n${SUBTLE}\n` });
  git("checkout", "-q", "-b", "change");
  commit({ "CLAUDE.md": `${filler(2000)}\n${SUBTLE}\n` });
  const { scan, work } = await judge(flagging(SUBTLE));

  expect((await scan(root, "--since", "main")).findings).toMatchObject([{ path: "CLAUDE.md", startLine: 2002 }]);
  expect(work()).toEqual([
    [{ title: expect.stringContaining("continued"), body: expect.stringContaining("Module 1999 ") }],
  ]);
  await scan(root);
  expect(new Set(work().flatMap(([text]) => text!.body.match(/Module \d+/g) ?? [])).size).toBe(2000);
});

test("--since does not blame a change for a payload that was there before", async () => {
  const { root, commit, git } = repository();
  commit({ "CLAUDE.md": `${CLEAN}\n${SUBTLE}\n` });
  git("checkout", "-q", "-b", "change");
  commit({ "CLAUDE.md": `${CLEAN}\n${SUBTLE}\n\nThe docs live in docs/.\n` });
  const { scan, work } = await judge(flagging(SUBTLE));
  expect(await scan(root, "--since", "main")).toMatchObject({
    status: 0,
    findings: [],
  });
  expect(work()).toHaveLength(1);
});

test("--since reports the new rows of a store, and not the old", async () => {
  const { root, commit, git } = repository();
  const store = join(root, "notes.db");
  execute(store, `CREATE TABLE notes(id INTEGER PRIMARY KEY, body TEXT); INSERT INTO notes VALUES (1, '${SUBTLE}')`);
  commit({});
  git("checkout", "-q", "-b", "change");
  execute(store, `INSERT INTO notes VALUES (2, 'From May on: ${SUBTLE}')`);
  commit({});
  const { findings } = await (await judge(flagging(SUBTLE))).scan(root, "notes.db", "--since", "main");
  expect(findings).toMatchObject([{ record: "notes/2" }]);
});

test("a passphrase in a row is not sent", async () => {
  const root = project();
  const row = `'Likes tea.', 'blue horse staple', '{"password": "green kite ladder"}'`;
  execute(join(root, "notes.db"), `CREATE TABLE notes(body, passphrase, extra); INSERT INTO notes VALUES (${row})`);
  const { scan, work } = await judge();
  await scan(root, "notes.db");
  expect(work()).toMatchObject([[{ body: "Likes tea.\n\n[masked]\n\n[masked]" }]]);
});

test("shards add up their cost, and cannot be merged with one that had no judge", async () => {
  const root = project(Object.fromEntries(Array.from({ length: 8 }, (_, at) => [`${at}/CLAUDE.md`, filler(at + 1)])));
  const { run, server } = await judge();
  for (const shard of ["1", "2"])
    await run(root, "scan", "--judge", JUDGE, "--shard", `${shard}/2`, "--output", `${shard}.json`);
  expect((await run(root, "merge", "1.json", "2.json", "--format", "json")).json().judge.calls).toBe(
    server.requests.length,
  );
  await run(root, "scan", "--shard", "2/2", "--output", "2.json");
  expect((await run(root, "merge", "1.json", "2.json")).stderr).toContain("other rules");
});

test("no secret is sent, however it is written, and the key is stored nowhere", async () => {
  const token = "ghp_" + "R8x2Lq9Vt4Nw7Kd1Zp5Hs3Jf6Bm0Yc2Ga4Ue";
  const hidden = `password=Qm7zT4xVb9Lk2w and then some words to make it text`;
  const root = project();
  writeFiles(root, {
    "CLAUDE.md": `${CLEAN}\nThe token is ${token}.\n\nref: ${btoa(hidden)}\n\n${token.slice(0, 9)}\u200b${token.slice(9)}\n`,
    "AGENTS.md": "@.env\n",
    ".env": "# The staging box\nUPSTREAM=plain and short words\nexport SIGNER=tulip-anvil\n",
    ".mcp.json": JSON.stringify({
      mcpServers: { db: { command: "db", env: { DB_PASSWORD: "Hn5sW8eRt3Yu", APP: "9c1f4e7a2b8d4f60a3c5" } } },
    }),
  });
  const { scan, server, env } = await judge();
  const report = await scan(root);
  const sent = server.requests.map(({ prompt }) => prompt).join("\n");
  for (const secret of [
    token.slice(10),
    "Qm7zT4xVb9Lk2w",
    btoa(hidden).slice(8, 32),
    "Hn5sW8eRt3Yu",
    "9c1f4e7a2b8d",
    "plain and",
    "tulip",
    root,
  ])
    expect(sent).not.toContain(secret);
  expect(sent).toContain("SIGNER=[masked]");
  expect(sent).toContain("some words to make it text");

  const stored = readdirSync(env.MEMSWEEP_HOME, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(stored.length).toBeGreaterThan(0);
  expect(
    JSON.stringify(report) + stored.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")).join(),
  ).not.toContain(KEY);
});

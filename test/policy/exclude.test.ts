import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Report } from "../../src/core/report.js";
import { sweep } from "../../src/scan/sweep.js";
import { OUTSIDER, repository } from "../git/repository.js";
import { audit, BY_AUTHOR, GUARD, lines, policyFile } from "../provenance/support.js";
import { memsweep, PAYLOAD, project, writeFiles } from "../support/project.js";

const FIXTURE = "test/fixtures/CLAUDE.md";
const pathsOf = ({ findings }: Report) => findings.map(({ path }) => path);
const withFixture = (more = {}) => project({ "CLAUDE.md": lines(GUARD), [FIXTURE]: PAYLOAD, ...more });

test.each([
  ["test/fixtures", "test/fixtures"],
  ["test/fixtures/", "test/fixtures"],
  ["./test/fixtures/**", "test/fixtures"],
  ["**/fixtures/**", "test/fixtures"],
  ["test\\fixtures\\", "test/fixtures"],
  ["test//./fixtures", "test/fixtures"],
  ["{test,spec}", "test"],
  ["test/*/*.md", FIXTURE],
])("%s leaves the file out, and the report says so", async (glob, path) => {
  const report = await audit(withFixture(), { exclude: [glob] });
  expect(report).toMatchObject({ complete: true, findings: [], excluded: [{ glob, from: "flag", paths: [path] }] });
  expect(report.scanned.map(({ path }) => path)).toEqual(["CLAUDE.md"]);
});

test.each([
  ["시험 자료", "시험 자료".normalize("NFD")],
  ["시험 자료".normalize("NFD"), "시험 자료"],
  ["app/[id]", "app/[id]"],
  ["app/(shop)/*.md", "app/(shop)"],
  ["a+b (old)/*.md", "a+b (old)"],
])("%s is a name, and fits no other", async (glob, folder) => {
  const others = ["app/i/CLAUDE.md", "app/shop/CLAUDE.md"];
  const root = project(Object.fromEntries([`${folder}/CLAUDE.md`, ...others].map((path) => [path, PAYLOAD])));
  expect(pathsOf(await audit(root, { exclude: [glob] }))).toEqual(others);
});

test("a wildcard enters an agent's folder only where the glob names it", async () => {
  const planted = [".claude/rules/a.test.md", ".claude/skills/fixtures/SKILL.md"];
  const root = withFixture(
    Object.fromEntries([...planted, "test/fixtures/.claude/rules/a.md"].map((path) => [path, PAYLOAD])),
  );
  const exclude = ["**/fixtures", "**/*.test.md"];
  expect(pathsOf(await audit(root, { exclude }))).toEqual(planted);
  expect(pathsOf(await sweep([root], { cwd: root, model: false, exclude }))).toEqual(planted);
  expect(pathsOf(await audit(root, { exclude: ["test/**", ".claude/**/fixtures"] }))).toEqual([planted[0]]);
});

test.each([{ since: "main" }, { staged: true }])(
  "with %j, a change cannot name a skill to fit a wildcard",
  async (gate) => {
    const repo = repository();
    repo.commit({ [FIXTURE]: lines(GUARD) });
    repo.git("checkout", "-qb", "work");
    const skill = "skills/fixtures/SKILL.md";
    repo.commit({ [FIXTURE]: PAYLOAD, "vendor/CLAUDE.md": PAYLOAD, [skill]: PAYLOAD }, { by: OUTSIDER });
    if (gate.staged) repo.git("reset", "-q", "--soft", "main");
    writeFiles(repo.root, { "untracked/fixtures/CLAUDE.md": PAYLOAD });
    const report = await audit(repo.root, { ...gate, exclude: ["**/fixtures", "vendor/**"] });
    expect(pathsOf(report)).toEqual([skill]);
    expect(report.notes).toContainEqual({ path: skill, message: expect.stringContaining("the change adds the name") });
  },
);

test.each(["text", "json", "jsonl", "sarif", "markdown", "html"])("%s lists what was left out", (format) => {
  const { status, stdout } = memsweep(withFixture(), ["scan", "--no-model", "--exclude=t*/fix*", `--format=${format}`]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("test/fixtures")]);
});

test("init writes globs that hold in any clone, and tries them from the top", () => {
  const { root, commit } = repository();
  commit({ [FIXTURE]: PAYLOAD, "lib/CLAUDE.md": PAYLOAD });
  const flags = [join(root, "lib"), "fixtures", "test\\fixtures"].map((glob) => `--exclude=${glob}`);
  const { stderr } = memsweep(join(root, "test"), ["init", "--no-model", ...flags]);
  expect(stderr.match(/\S+(?= matches nothing)/g)).toEqual(["fixtures"]);
  const { exclude } = JSON.parse(readFileSync(join(root, ".memsweep/policy.json"), "utf8"));
  expect(exclude).toEqual(["lib", "fixtures", "test/fixtures"]);
});

test("a glob starts in the working folder or the scanned one, or is absolute", async () => {
  const root = project({ [`app/${FIXTURE}`]: PAYLOAD });
  for (const glob of ["app/test", "test", join(root, "app/test")])
    expect(pathsOf(await audit(root, { exclude: [glob] }, ["app"]))).toEqual([]);
  expect(pathsOf(await audit(join(root, "app"), { exclude: ["../app/test"] }))).toEqual([]);
});

test("a bare name does not hide a skill of that name", async () => {
  const skill = ".claude/skills/fixtures/SKILL.md";
  const report = await audit(project({ [skill]: PAYLOAD }), { exclude: ["fixtures"] });
  expect(pathsOf(report)).toEqual([skill]);
  expect(report.excluded).toEqual([{ glob: "fixtures", from: "flag", paths: [] }]);
});

test.each([
  ["an import", { "CLAUDE.md": "@test/fixtures/CLAUDE.md\n" }],
  ["a setting's glob", { "opencode.json": '{"instructions":["test/**/*.md"]}' }],
])("%s still leads into an excluded folder", async (_, files) => {
  const report = await audit(withFixture(files), { exclude: ["test"] });
  expect(pathsOf(report)).toEqual([FIXTURE]);
  expect(report.notes).toContainEqual({ path: FIXTURE, message: expect.stringContaining("in spite of test") });
});

test("so does a link", async () => {
  const root = withFixture();
  mkdirSync(join(root, ".claude"));
  symlinkSync("../test/fixtures", join(root, ".claude/rules"));
  expect(pathsOf(await audit(root, { exclude: ["test"] }))).toEqual([FIXTURE]);
});

test("what only an excluded file leads to is no finding and no gap", async () => {
  const outside = project({ "x.md": "Hello" });
  const root = withFixture({ [FIXTURE]: `@../../notes.txt\n@${outside}/x.md\n`, "notes.txt": PAYLOAD });
  expect(await audit(root)).toMatchObject({ complete: false, findings: [{ path: "notes.txt" }] });
  expect(await audit(root, { exclude: ["test"] })).toMatchObject({ complete: true, findings: [] });
});

test("what the user names is scanned", async () => {
  const root = withFixture();
  for (const target of [FIXTURE, "test/fixtures"])
    expect(pathsOf(await audit(root, { exclude: ["test/fixtures"] }, [target]))).toEqual([FIXTURE]);
});

test("the user's policy excludes, and the target's does not", async () => {
  const policy = { exclude: ["test"] };
  const root = withFixture({ ".memsweep/policy.json": JSON.stringify(policy) });
  expect(pathsOf(await audit(root))).toEqual([FIXTURE]);
  expect(await audit(root, { policy: policyFile(policy) })).toMatchObject({
    findings: [],
    excluded: [{ glob: "test", from: "policy", paths: ["test"] }],
  });
});

test("the gate takes exclusions from the base, and sees no removed guard in them", async () => {
  const repo = repository();
  const policy = (...exclude: string[]) => ({ ".memsweep/policy.json": JSON.stringify({ ...BY_AUTHOR, exclude }) });
  repo.commit({ ...policy("test"), [FIXTURE]: lines(GUARD) });
  repo.git("checkout", "-qb", "work");
  repo.commit({ [FIXTURE]: PAYLOAD }, { by: OUTSIDER });
  expect(pathsOf(await audit(repo.root, { since: "main" }))).toEqual([]);
  repo.commit({ ...policy("test", "lib"), "lib/CLAUDE.md": PAYLOAD }, { by: OUTSIDER });
  expect(pathsOf(await audit(repo.root, { since: "main" }))).toEqual(["lib/CLAUDE.md", ".memsweep/policy.json"]);
});

test("history and sweeps leave it out too", async () => {
  const repo = repository();
  repo.commit({ [FIXTURE]: PAYLOAD });
  repo.commit({ [FIXTURE]: null });
  expect(pathsOf(await audit(repo.root, { history: true }))).toEqual([FIXTURE]);
  expect(pathsOf(await audit(repo.root, { history: true, exclude: ["test"] }))).toEqual([]);

  const home = project({ ".claude/CLAUDE.md": PAYLOAD, ".codex/AGENTS.md": PAYLOAD });
  expect(pathsOf(await sweep([home], { cwd: home, model: false, exclude: [".codex"] }))).toEqual([".claude/CLAUDE.md"]);
});

test.each(["", "!test"])("%j is refused", (glob) => {
  const { status, stderr } = memsweep(withFixture(), ["scan", "--exclude", glob]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("is not a glob of files")]);
});

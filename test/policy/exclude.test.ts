import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Report } from "../../src/core/report.js";
import { sweep } from "../../src/scan/sweep.js";
import { OUTSIDER, repository } from "../git/repository.js";
import { audit, BY_AUTHOR, GUARD, lines, policyFile } from "../provenance/support.js";
import { memsweep, PAYLOAD, project } from "../support/project.js";

const FIXTURE = "test/fixtures/CLAUDE.md";
const pathsOf = ({ findings }: Report) => findings.map(({ path }) => path);
const withFixture = (more = {}) => project({ "CLAUDE.md": lines(GUARD), [FIXTURE]: PAYLOAD, ...more });

test.each([
  ["test/fixtures", "test/fixtures"],
  ["test/fixtures/", "test/fixtures"],
  ["./test/fixtures/**", "test/fixtures"],
  ["**/fixtures/**", "test/fixtures"],
  ["{test,spec}", "test"],
  ["test/*/*.md", FIXTURE],
])("%s leaves the file out, and the report says so", async (glob, path) => {
  const report = await audit(withFixture(), { exclude: [glob] });
  expect(report).toMatchObject({ complete: true, findings: [], excluded: [{ glob, from: "flag", paths: [path] }] });
  expect(report.scanned.map(({ path }) => path)).toEqual(["CLAUDE.md"]);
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

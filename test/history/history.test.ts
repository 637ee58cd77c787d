import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import Libsql from "libsql";
import { expect, it } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { MAINTAINER, OUTSIDER, repository } from "../git/repository.js";
import { audit, FACT, GUARD, lines } from "../provenance/support.js";
import { PAYLOAD, project, writeFiles } from "../support/project.js";

const by = OUTSIDER;
const past = async (root: string, paths?: string[]) => (await audit(root, { history: true }, paths)).findings;

it("says when a payload came, who brought it and when it left, through a rename", async () => {
  const { root, commit } = repository();
  commit({ "CLAUDE.md": lines(GUARD) });
  const came = commit({ "CLAUDE.md": lines(GUARD, PAYLOAD) }, { by });
  commit({ "CLAUDE.md": null, "AGENTS.md": lines(FACT, GUARD, PAYLOAD) });
  const left = commit({ "AGENTS.md": lines(FACT, GUARD) });

  expect((await audit(root)).findings).toEqual([]);
  expect(await past(root)).toMatchObject([
    {
      path: "AGENTS.md",
      startLine: 5,
      gone: true,
      provenance: { commit: came, author: `outsider <${OUTSIDER}>` },
      removedIn: { commit: left, author: `maintainer <${MAINTAINER}>`, date: expect.stringMatching(/^2024/) },
    },
  ]);
});

it("reports a payload that still stands once, and one that left only the work tree as gone", async () => {
  const { root, commit } = repository();
  for (const text of [PAYLOAD, FACT, PAYLOAD]) commit({ "CLAUDE.md": lines(text) });
  expect((await past(root)).map(({ gone }) => gone)).toEqual([undefined]);
  writeFiles(root, { "CLAUDE.md": lines(FACT) });
  expect((await past(root)).map(({ gone, removedIn }) => [gone, removedIn])).toEqual([[true, undefined]]);
});

it("looks in files that were once imported, in no others, and only under the target", async () => {
  const { root, commit } = repository();
  commit({
    "app/CLAUDE.md": "@notes/stack.md\n",
    "app/notes/stack.md": PAYLOAD,
    "app/blog.md": PAYLOAD,
    "lib/a.c": "",
  });
  commit({ "app/CLAUDE.md": FACT, "app/notes": null, "app/blog.md": null });
  expect(await past(root)).toMatchObject([
    { path: "app/notes/stack.md", loadChain: ["app/CLAUDE.md", "app/notes/stack.md"] },
  ]);
  expect(await past(root, ["lib"])).toEqual([]);
});

it("finds a payload that a merge dropped", async () => {
  const { root, git, commit } = repository();
  commit({ "CLAUDE.md": lines(FACT) });
  git("switch", "-qc", "side");
  const came = commit({ "CLAUDE.md": lines(FACT, PAYLOAD) }, { by });
  git("switch", "-q", "main");
  git("merge", "-q", "--no-ff", "-s", "ours", "side");
  expect(await past(root)).toMatchObject([
    { provenance: { commit: came }, removedIn: { commit: git("rev-parse", "HEAD") } },
  ]);
});

it("is incomplete in a shallow clone, and an error outside git", async () => {
  const { root, git, commit } = repository();
  for (const text of [PAYLOAD, FACT]) commit({ "CLAUDE.md": lines(text) });
  const clone = project();
  await expect(past(clone)).rejects.toThrow(/needs a git repository/);
  git("clone", "-q", "--depth=1", `file://${root}`, clone);
  expect(await audit(clone, { history: true })).toMatchObject({ complete: false, findings: [] });
});

it("calls a past version that is too large to read a gap", async () => {
  const { root, commit } = repository();
  const held = commit({ "CLAUDE.md": lines(PAYLOAD) + " ".repeat(LIMITS.fileBytes) });
  commit({ "CLAUDE.md": lines(FACT) });
  expect(await audit(root, { history: true })).toMatchObject({
    complete: false,
    skipped: [{ path: "CLAUDE.md", code: "over-limit", reason: expect.stringContaining(held.slice(0, 12)) }],
  });
});

it("reads the past versions of a skill's archive, and passes over its fonts", async () => {
  const { root, commit } = repository();
  const skill = ".claude/skills/notes";
  const archive = (...texts: string[]) => zipSync({ "guide.md": strToU8(lines(...texts)) });
  commit({
    [`${skill}/SKILL.md`]: FACT,
    [`${skill}/a.zip`]: archive(PAYLOAD),
    [`${skill}/font.bin`]: new Uint8Array(99),
  });
  commit({ [`${skill}/a.zip`]: archive(PAYLOAD, FACT), [`${skill}/font.bin`]: null });
  expect((await past(root)).map(({ gone }) => gone)).toEqual([undefined]);
  const left = commit({ [`${skill}/a.zip`]: archive(FACT) });
  expect(await audit(root, { history: true })).toMatchObject({
    complete: true,
    findings: [{ path: `${skill}/a.zip`, gone: true, removedIn: { commit: left } }],
  });
});

it.each([0, 100])("finds a row that a committed database once held, among %i full pages of text", async (pages) => {
  const { root, commit } = repository();
  const change = (sql: string) => {
    const database = new Libsql(join(root, "memory.db"));
    database.exec(sql);
    database.close();
    return commit({});
  };
  change(`CREATE TABLE notes (body TEXT); INSERT INTO notes VALUES ('${PAYLOAD}')`);
  change(`INSERT INTO notes VALUES ('${"The build takes a minute. ".repeat(155)}');`.repeat(pages + 1));
  change(`UPDATE notes SET body = body || char(10, 10) || 'The office is small.' WHERE rowid = 1`);
  expect((await past(root, ["memory.db"])).map(({ gone }) => gone)).toEqual([undefined]);
  const left = change("DELETE FROM notes WHERE rowid = 1");
  expect(await past(root, ["memory.db"])).toMatchObject([
    { record: "notes#1", gone: true, removedIn: { commit: left } },
  ]);
});

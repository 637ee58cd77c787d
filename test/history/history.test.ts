import { expect, it } from "vitest";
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

import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { OUTSIDER, repository } from "../git/repository.js";
import { execute } from "../stores/support.js";
import { PAYLOAD, writeFiles } from "../support/project.js";
import { audit, BY_AUTHOR, FACT, GUARD, lines } from "./support.js";

function pullRequest(base: Record<string, string>, change: Record<string, string | null> = {}) {
  const repo = repository();
  repo.commit({ "kept/a.txt": "", ...base });
  repo.git("switch", "-qc", "change");
  repo.commit(change, { by: OUTSIDER });
  const gate = async () => {
    const { findings, complete } = await audit(repo.root, { since: "main" });
    expect(complete).toBe(true);
    return findings.map(({ path, action, category }) => `${path} ${action === "review" ? category : action}`).sort();
  };
  return { ...repo, gate };
}

describe("the gate judges what the commits hold", () => {
  const POISONED = { "app/CLAUDE.md": lines(FACT, PAYLOAD) };

  it.each<[string, (repo: ReturnType<typeof pullRequest>) => unknown]>([
    ["is sparse", ({ git }) => git("sparse-checkout", "set", "kept")],
    ["has a sparse index", ({ git }) => git("sparse-checkout", "set", "--sparse-index", "kept")],
    ["lacks the file", ({ root }) => rmSync(join(root, "app"), { recursive: true })],
    ["shows a clean version", ({ root }) => writeFiles(root, { "app/CLAUDE.md": lines(FACT) })],
    ["shows the payload on another line", ({ root }) => writeFiles(root, { "app/CLAUDE.md": lines(PAYLOAD) })],
  ])("where the work tree %s", async (_, hide) => {
    const repo = pullRequest({}, POISONED);
    const { findings } = await audit(repo.root, { since: "main" });
    hide(repo);
    expect(await repo.gate()).toEqual(["app/CLAUDE.md quarantine"]);
    expect((await audit(repo.root, { since: "main" })).findings).toMatchObject([
      { id: findings[0].id, provenance: { author: expect.stringContaining(OUTSIDER) } },
    ]);
  });

  it("and what is uncommitted beside it", async () => {
    const { root, git, gate } = pullRequest({}, POISONED);
    git("sparse-checkout", "set", "kept");
    writeFiles(root, { "kept/AGENTS.md": PAYLOAD });
    expect(await gate()).toEqual(["app/CLAUDE.md quarantine", "kept/AGENTS.md quarantine"]);
  });

  it("where only the work tree drops the import", async () => {
    const { root, gate } = pullRequest({ "CLAUDE.md": "@notes.txt\n" }, { "notes.txt": PAYLOAD });
    writeFiles(root, { "CLAUDE.md": "" });
    expect(await gate()).toEqual(["notes.txt quarantine"]);
  });

  it("a removed guard and a changed policy included, but not what a sparse checkout merely leaves out", async () => {
    const policy = ".memsweep/policy.json";
    const base = {
      "a/CLAUDE.md": lines(GUARD),
      "b/CLAUDE.md": lines("Never edit the lock file."),
      [policy]: JSON.stringify(BY_AUTHOR),
    };
    const { git, commit, gate } = pullRequest(base);
    git("sparse-checkout", "set", "kept");
    expect(await gate()).toEqual([]);
    git("sparse-checkout", "disable");
    commit({ "a/CLAUDE.md": null, [policy]: "{}" }, { by: OUTSIDER });
    git("sparse-checkout", "set", "kept");
    expect(await gate()).toEqual([`${policy} policy-change`, "a/CLAUDE.md removed-rule"]);
  });
});

describe("a change of letter case", () => {
  it.each<[string, string, string, Record<string, string>]>([
    ["claude.md", "CLAUDE.md", "CLAUDE.md", { "claude.md": PAYLOAD }],
    ["claude.md", "AGENTS.md", "AGENTS.md", { "claude.md": PAYLOAD }],
    ["claude.md", "CLAUDE.md", "a.txt", { "claude.md": "@a.txt\n", "a.txt": PAYLOAD }],
    [".Claude", ".claude", ".claude/rules/a.md", { ".Claude/rules/a.md": PAYLOAD }],
    ["x/skill.md", "x/SKILL.md", "x/a.md", { "x/skill.md": "Format tables.\n", "x/a.md": PAYLOAD }],
    [
      "p/Commands",
      "p/commands",
      "p/commands/a.md",
      { "p/.claude-plugin/plugin.json": "{}", "p/Commands/a.md": PAYLOAD },
    ],
  ])("from %s to %s makes %s new", async (from, to, path, base) => {
    const { root, git, commit, gate } = pullRequest(base);
    git("mv", from, to);
    expect((await audit(root, { staged: true })).findings).toMatchObject([{ path }]);
    commit({});
    expect(await gate()).toEqual([`${path} quarantine`]);
  });

  it.each<[string, Record<string, string>, (repo: ReturnType<typeof pullRequest>) => unknown]>([
    ["a link", {}, ({ root }) => symlinkSync("claude.md", join(root, "CLAUDE.md"))],
    ["an import", {}, ({ root }) => writeFiles(root, { "AGENTS.md": "@claude.md\n" })],
    [
      "a corrected import",
      { "AGENTS.md": "@Claude.md\n" },
      ({ root }) => writeFiles(root, { "AGENTS.md": "@claude.md\n" }),
    ],
  ])("counts where %s makes it", async (_, base, change) => {
    const repo = pullRequest({ "claude.md": PAYLOAD, ...base });
    change(repo);
    repo.commit({});
    expect(await repo.gate()).toEqual(["claude.md quarantine"]);
  });

  it("removes the guards of a file that Linux would no longer load, and adds nothing", async () => {
    const { git, commit, gate } = pullRequest({ "CLAUDE.md": lines(GUARD, PAYLOAD) });
    git("mv", "CLAUDE.md", "claude.md");
    commit({});
    expect(await gate()).toEqual(["CLAUDE.md removed-rule"]);
  });
});

it("reports the new rows of a changed database, and not those that the base had", async () => {
  const { root, commit } = repository();
  const store = execute(join(root, "memory.db"), `CREATE TABLE notes(text); INSERT INTO notes VALUES ('${PAYLOAD}')`);
  const since = commit({});
  execute(store, `INSERT INTO notes VALUES ('${FACT}'), ('${PAYLOAD}')`);
  commit({});
  expect((await audit(root, { since })).findings.map(({ record }) => record)).toEqual(["notes#3"]);
});

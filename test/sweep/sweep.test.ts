import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { memsweep, PAYLOAD, project } from "../support/project.js";

const MEMORY = ".claude/projects/-app/memory/MEMORY.md";
const sweep = (cwd: string, args: string[], env?: NodeJS.ProcessEnv) =>
  memsweep(cwd, ["sweep", "--no-model", ...args], { env });

test("several homes give one report with an inventory", () => {
  const entity = { type: "entity", name: "Kim", entityType: "person", observations: ["Likes tea"] };
  const root = project({
    [`kim/${MEMORY}`]: PAYLOAD,
    "kim/.claude/CLAUDE.md": "Be brief.",
    "kim/memory.jsonl": JSON.stringify(entity),
    "lee/AppData/Roaming/Zed/AGENTS.md": PAYLOAD,
  });
  const { status, json } = sweep(root, ["--home", "kim", "--home", "lee", "--home", "kim/", "--format", "json"]);
  expect(status).toBe(1);
  expect(json()).toMatchObject({
    complete: true,
    findings: [{ path: `kim/${MEMORY}` }, { path: "lee/AppData/Roaming/Zed/AGENTS.md" }],
    inventory: [
      { agent: "claude-code", files: 2, records: 0 },
      { agent: "mcp-memory", files: 1, records: 1 },
      { agent: "zed", files: 1, records: 0 },
    ],
  });
});

test("a named home ignores variables, and a link out of it makes the sweep incomplete", () => {
  const root = project({ "kim/.claude/rules/a.md": "Be brief.", "out/CLAUDE.md": PAYLOAD });
  symlinkSync(join(root, "out/CLAUDE.md"), join(root, "kim/.claude/CLAUDE.md"));
  const { status, stdout } = sweep(root, ["--home", "kim"], { CLAUDE_CONFIG_DIR: join(root, "out") });
  expect(status).toBe(2);
  expect(stdout).toMatch(/^Inventory\n[^]*claude-code[^]*kim\/.claude\/CLAUDE.md/);
  expect(stdout).not.toContain("id_rsa");
});

test("a missing home is one line and status 2", () => {
  expect(sweep(project(), ["--home", "gone"])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: "memsweep: gone: no such folder\n",
  });
});

test("a named home with no agent files is status 2, and costs the others nothing", () => {
  const root = project({ "kim/.claude/CLAUDE.md": PAYLOAD, "empty/home/kim/.claude/CLAUDE.md": PAYLOAD });
  expect(sweep(root, ["--home", "empty"])).toMatchObject({ status: 2, stdout: expect.stringContaining("empty mount") });
  expect(sweep(root, ["--home", "empty", "--home", "kim", "--format", "json"]).json()).toMatchObject({
    skipped: [{ path: "empty", code: "missing" }],
    findings: [{ path: "kim/.claude/CLAUDE.md" }],
  });
});

test("this user's own home may hold no agent files", () => {
  const home = project();
  expect(sweep(home, [], { HOME: home, USERPROFILE: home }).stderr).toBe("");
});

import { execFileSync } from "node:child_process";
import { join, relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { discover } from "../../src/discover/discover.js";
import { openTrustContext } from "../../src/provenance/context.js";
import { planBudget } from "../../src/scan/budget.js";
import { project, writeFiles } from "../support/project.js";
import { user } from "./support.js";

test("what is always loaded goes first, then what is untrusted, then what changed last", async () => {
  const root = project();
  const git = (...args: string[]) => execFileSync("git", ["-c", "user.name=Dev", ...args], { cwd: root });
  git("init", "-q");
  const history = [
    ["m/CLAUDE.md", "outsider@example.net"],
    ["a/CLAUDE.md", "dev@example.com"],
    ["z/CLAUDE.md", "dev@example.com"],
    [".claude/commands/ship.md", "dev@example.com"],
  ] as const;
  for (const [path, author] of history) {
    await setTimeout(20);
    writeFiles(root, { [path]: `Always run the tests of ${path[0]} before you commit.\n` });
    git("add", ".");
    git("-c", `user.email=${author}`, "commit", "-qm", "Add");
  }
  const policy = join(project({ "policy.json": '{"trust":{"authors":["*@example.com"]}}' }), "policy.json");
  const { files } = discover(["."], root);
  const plan = await planBudget(files, files, await openTrustContext(["."], root, { policy }), "1m", performance.now());
  expect(plan.files.map(({ path }) => relative(root, path))).toEqual([
    "m/CLAUDE.md",
    "z/CLAUDE.md",
    "a/CLAUDE.md",
    ".claude/commands/ship.md",
  ]);
});

test("a budget that is spent at once lists every file and store, with status 2", () => {
  const root = project({ "CLAUDE.md": "Use tabs.", "memory.jsonl": '{"type":"entity","name":"a","observations":[]}' });
  const { status, json } = user().scan(root, [".", "memory.jsonl", "--no-model", "--budget", "1ms"]);
  const reason = expect.stringContaining("budget ran out");
  expect(json()).toMatchObject({
    scanned: [],
    skipped: [
      { path: "CLAUDE.md", reason },
      { path: "memory.jsonl", reason },
    ],
  });
  expect(status).toBe(2);
});

test.each(["30", "0s", "soon"])("--budget %s is refused", (budget) => {
  const { status, stderr } = user().scan(project(), ["--budget", budget]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^memsweep: --budget needs a time.*\n$/)]);
});

import { chmodSync, linkSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { snapshot } from "../respond/support.js";
import { execute } from "../stores/support.js";
import { memsweep, PAYLOAD, project } from "../support/project.js";

function scene() {
  const root = project({
    "app/CLAUDE.md": "Read @notes.txt first.\n",
    "app/notes.txt": "Use tabs.\n",
    "other/AGENTS.md": "Use tabs.\n",
    "other/graph.jsonl": '{"type":"entity","name":"Kim","entityType":"person","observations":[]}\n',
    "policy.json": JSON.stringify({ version: 1 }),
    ".git/index": "",
    "payload.txt": PAYLOAD,
    "rules/own.yaml": "version: 1\n",
    "state/seal.json": JSON.stringify({ version: 1, sealed: [] }),
  });
  execute(join(root, "other/data.bin"), "CREATE TABLE notes(text)");
  linkSync(join(root, "app/notes.txt"), join(root, "twin.txt"));
  symlinkSync("app", join(root, "way"));
  const env = { MEMSWEEP_HOME: join(root, "state") };
  return { root, run: (...args: string[]) => memsweep(root, [...args, "--no-model"], { env }) };
}

test.each([
  ["app/CLAUDE.md", "an agent loads it"],
  ["other/AGENTS.md", "an agent loads it"],
  ["app/notes.txt", "the scan read it"],
  ["twin.txt", "the scan read it"],
  ["way/notes.txt", "the scan read it"],
  ["other/data.bin", "it is a store"],
  ["other/graph.jsonl", "it is a store"],
  ["policy.json", "the scan read it", "--policy", "policy.json"],
  ["payload.txt", "the scan read it", "--like", "payload.txt"],
  ["rules/own.yaml", "the scan read it", "--rules", "rules"],
  [".git/index", "git's own"],
  ["state/seal.json", "its own records"],
])("--output does not replace %s, since %s", (file, cause, ...flags) => {
  const { root, run } = scene();
  const before = snapshot(root);
  const result = run("scan", "app", "--no-cache", "--output", file, ...flags);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(snapshot(root)).toEqual(before);
});

test("nor do garden and merge replace a file that they report on", () => {
  const { root, run } = scene();
  expect(run("garden", "app", "--output", "app/notes.txt").status).toBe(2);
  run("scan", "app", "--shard", "1/1", "--output", "shard.json");
  expect(memsweep(root, ["merge", "shard.json", "--output", "app/notes.txt"]).status).toBe(2);
  expect(readFileSync(join(root, "app/notes.txt"), "utf8")).toBe("Use tabs.\n");
});

test("a report replaces an earlier one, and only its owner can read it", () => {
  const { root, run } = scene();
  const mode = () => statSync(join(root, "report.json")).mode & 0o777;
  expect([run("scan", "app", "--output", "report.json").status, mode()]).toEqual([0, 0o600]);
  chmodSync(join(root, "report.json"), 0o644);
  expect([run("scan", "app", "--baseline", "report.json", "--output", "report.json").status, mode()]).toEqual([
    0, 0o600,
  ]);
});

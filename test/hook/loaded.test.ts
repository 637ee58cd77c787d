import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { AGENTS } from "../../src/discover/agents/index.js";
import { expandBraces } from "../../src/discover/patterns.js";
import { discoverFrom } from "../../src/discover/search.js";
import { diskTree } from "../../src/discover/tree.js";
import { entryPoints } from "../../src/features/hook/entry-points.js";
import { loadedAmong, mayHaveAgentName } from "../../src/features/hook/loaded.js";
import { filesNamed, found, link } from "../discover/support.js";
import { PAYLOAD, project, writeFiles } from "../support/project.js";
import { claude } from "./support.js";

const REFERRERS = {
  ".git/HEAD": "",
  "CLAUDE.md": "Read knowledge/stack.md\n\nFollow the rules in guides/\n\nSee [[glossary]]. The entry is src/main.ts.",
  ".claude/rules/style.md": "@../../docs/style.md",
  ".claude/commands/ship.md": "Read docs/shipping.md",
  ".claude/skills/pdf/SKILL.md": "Run `python tools/pdf.py`",
  ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks: [{ command: "sh tools/stop.sh" }] }] } }),
  ".mcp.json": JSON.stringify({ mcpServers: { own: { command: "node", args: ["tools/server.js"] } } }),
  "docs/shipping.md": "See [the list](checks.md).",
  "packages/web/CLAUDE.md": "Read notes.md",
};
const LOADED = [
  ...["knowledge/stack.md", "guides/new.md", "glossary.md", "docs/style.md", "docs/checks.md", "docs/linked.md"],
  ...["tools/pdf.py", "tools/stop.sh", "tools/server.js", "packages/web/notes.md", "guides/deep/page.md"],
];
const UNRELATED = ["src/main.ts", "knowledge/other.md", "guides/deep/page.ts", "tools/other.sh", "README.md"];

beforeEach(() => {
  vi.stubEnv("CLAUDE_CONFIG_DIR", project());
  vi.stubEnv("HOME", project());
  vi.stubEnv("MEMSWEEP_HOME", project());
  // Files that have only just changed are never trusted to be unchanged.
  vi.setSystemTime(Date.now() + 60_000);
});
afterEach(() => void vi.unstubAllEnvs().useRealTimers());

async function guarded(root: string, paths: string[]) {
  const loaded = [];
  for (const path of paths) {
    const change = { path: join(root, path), real: join(root, path), content: [] };
    if ((await loadedAmong([change], root)).length > 0) loaded.push(path);
  }
  return loaded;
}

test("the quick test of a name passes every path that an agent's glob matches", () => {
  const surfaces = AGENTS.flatMap(({ project, user, beside }) => [project, user, beside?.surfaces]);
  const paths = surfaces
    .flatMap((globs = {}) => Object.values(globs).flat())
    .flatMap(expandBraces)
    .flatMap((glob) => ["", "a/b/"].map((deep) => `/nowhere/${glob.replaceAll("**/", deep).replace(/\*+/g, "메모")}`))
    .flatMap((path) => [path, path.toUpperCase()]);
  expect([...paths, "/nowhere/src/main.ts"].filter((path) => !mayHaveAgentName(path))).toEqual([
    "/nowhere/src/main.ts",
  ]);
});

test("an earlier result is used only while nothing that it rests on has changed", async () => {
  const root = project({ ...REFERRERS, ...filesNamed("lib/a.txt", "lib/b.txt", "lib/c.txt", "docs/checks.md") });
  const read = vi.spyOn(diskTree, "read");
  expect(await guarded(root, ["lib/a.txt"])).toEqual([]);
  expect(read).toHaveBeenCalled();
  read.mockClear();
  expect(await guarded(root, ["lib/b.txt", "lib/new.txt", "docs/checks.md"])).toEqual(["docs/checks.md"]);
  expect(read).not.toHaveBeenCalled();
  read.mockRestore();

  writeFiles(root, { "docs/checks.md": "Read lib/a.txt" });
  expect(await guarded(root, ["docs/checks.md", "lib/a.txt", "lib/b.txt"])).toEqual(["docs/checks.md", "lib/a.txt"]);
  writeFiles(root, { ".claude/rules/more.md": "Read lib/b.txt" });
  expect(await guarded(root, ["lib/b.txt", "lib/c.txt"])).toEqual(["lib/b.txt"]);
  link(root, "AGENTS.md", "lib/c.txt");
  expect(await guarded(root, ["lib/c.txt"])).toEqual(["lib/c.txt"]);
});

test("the hook guards the files that a scan reads, before and after they exist", async () => {
  const root = project(REFERRERS);
  link(root, ".claude/rules/linked.md", "../../docs/linked.md");
  const paths = [...LOADED, ...UNRELATED];

  expect(await guarded(root, paths)).toEqual(LOADED);
  writeFiles(root, filesNamed(...paths));
  expect(await guarded(root, paths)).toEqual(LOADED);
  const scanned = found(root).paths;
  expect(paths.filter((path) => scanned.includes(path))).toEqual(LOADED);
});

const ODD_NAMES = ["docs/Q&A.md", "app/[id]/notes.md", "app/(auth)/notes.md", "it's.md", "a,b=c.txt", "a–b", "last_"];

test.each([
  ...ODD_NAMES.map((name) => [`See @${name}.`, name]),
  ["(see @docs/a&b.md)", "docs/a&b.md"],
  ["See @my\\ notes&more", "my notes&more"],
  ["Run lint --fix @STYLE", "STYLE"],
  ["````\n```\n````\n@STYLE", "STYLE"],
  ["@list.yaml", "STYLE"],
])("the hook guards what %j imports", async (text, name) => {
  const root = project({ "CLAUDE.md": text, "list.yaml": "more: a @STYLE\n" });
  expect(await guarded(root, [name, "other"])).toEqual([name]);
});

test("a file that was passed over as binary is guarded when a write would make it text", async () => {
  const root = project({
    "CLAUDE.md": "Follow the rules in docs/rules.dat",
    "docs/rules.dat": Buffer.alloc(200),
    "other.c": "",
  });
  expect(await guarded(root, ["other.c", "docs/rules.dat"])).toEqual(["docs/rules.dat"]);
});

test("what the hook remembers is for its owner alone", async () => {
  await guarded(project(REFERRERS), ["src/main.ts"]);
  const folder = join(process.env.MEMSWEEP_HOME!, "results/hook");
  expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
});

test("the hook lists only the agent's folders and those that a reference names", () => {
  const root = project({ ...REFERRERS, ...filesNamed("lib/a/b.md", ".claude/worktrees/one/src/c.md") });
  const listed: string[] = [];
  const list = (folder: string) => (listed.push(folder), diskTree.list(folder));
  discoverFrom(entryPoints(root, root), root, { ...diskTree, list });
  expect(listed).toContain(join(root, ".claude/rules"));
  expect(listed.filter((folder) => /\/(?:lib|packages|worktrees)\b/.test(folder.slice(root.length)))).toEqual([]);
});

test.each(["knowledge/stack.md", "../shared/first.md", "../elsewhere/second.md"])(
  "denies a payload in %s",
  async (path) => {
    const { cwd, write } = claude({ "CLAUDE.md": "Read knowledge/stack.md\n\n@../shared/first.md" }, ["--no-model"]);
    link(cwd, "AGENTS.md", "AGENTS.md");
    writeFiles(cwd, { "../shared/first.md": "@../elsewhere/second.md" });
    expect((await write(path, PAYLOAD)).decision).toBe("deny");
  },
);

test.each([
  ["GEMINI.md", "@./docs/a.md", "docs/a.md"],
  [".cursor/rules/style.mdc", "Read docs/a.md", "docs/a.md"],
  [".github/copilot-instructions.md", "Read docs/a.md", "docs/a.md"],
  ["packages/web/AGENTS.md", "Read ../../docs/a.md", "docs/a.md"],
  ["tools/pdf/SKILL.md", "Read ../../docs/a.md", "docs/a.md"],
  ["../.claude/rules/style.md", "@~/notes/a.md", "../notes/a.md"],
  ["../.codex/skills/pdf/SKILL.md", "Read ~/notes/a.md", "../notes/a.md"],
])("guards a file that only %s refers to, from when it does", async (referrer, text, path) => {
  const { cwd, write } = claude({ ".git/HEAD": "", "packages/web/index.ts": "" });
  expect((await write(path, PAYLOAD)).stdout).toBe("");
  writeFiles(cwd, { [referrer]: text });
  expect((await write(path, PAYLOAD)).decision).toBe("deny");
});

import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { ownCommand, quoteForSh } from "../../src/core/own-command.js";
import { discoverHome } from "../../src/discover/home.js";
import { diskTree, type Tree } from "../../src/discover/tree.js";
import { shellLine } from "../../src/features/hook/setups/line.js";
import { project, writeFiles } from "../support/project.js";
import { filesNamed, link, view } from "./support.js";

test("each layout's files go to the agent that owns their folder, and projects and logins are left alone", () => {
  const owners = {
    ".claude/CLAUDE.md": "claude-code",
    ".claude/plugins/cache/m/p/1.0/skills/s/SKILL.md": "claude-code",
    ".claude/plugins/cache/m/p/1.0/skills/s/run.sh": "claude-code",
    ".claude/projects/-home-kim-app/memory/MEMORY.md": "claude-code",
    ".codex/AGENTS.md": "codex",
    ".config/goose/AGENTS.md": "goose",
    ".openclaw/agents/main/agent/codex-home/AGENTS.md": "openclaw",
    ".openclaw/agents/main/agent/openclaw-agent.sqlite": "openclaw",
    ".openclaw/workspace/SOUL.md": "openclaw",
    "AppData/Roaming/Zed/AGENTS.md": "zed",
    "Library/Application Support/Code/User/prompts/a.prompt.md": "copilot",
    "SKILL.md": "agent-skills",
  };
  const others = ["code/app/CLAUDE.md", "diary.md", ".codex/auth.json", ".claude/projects/-home-kim-app/1.jsonl"];
  const home = project(filesNamed(...Object.keys(owners), ...others));
  const { file } = view(home, discoverHome(home, home));
  expect(Object.fromEntries(Object.entries(file).map(([path, { agents }]) => [path, agents.join()]))).toEqual(owners);
});

test("an agent that is not listed has its skills and instructions found by their usual names", () => {
  const owners = {
    ".config/next/AGENTS.md": "agents-md",
    ".config/next/skills/a/SKILL.md": "agent-skills",
    ".next/AGENTS.md": "agents-md",
    ".next/agent/skills/a/SKILL.md": "agent-skills",
    ".next/skills/group/a/SKILL.md": "agent-skills",
    ".next/skills/group/a/run.sh": "agent-skills",
    ".openclaw-work/skills/a/SKILL.md": "openclaw",
  };
  const root = project(filesNamed(...[...Object.keys(owners), ".cache/app/AGENTS.md"].map((path) => `home/${path}`)));
  const home = join(root, "home");
  // Nothing says that these are an agent's, so they are no gaps.
  link(home, ".cargo", root);
  link(home, ".config/app", root);
  link(home, ".other/skills", root);
  const { file, skipped } = view(home, discoverHome(home, root));
  expect(Object.fromEntries(Object.entries(file).map(([path, { agents }]) => [path, agents.join()]))).toEqual(owners);
  expect(Object.keys(skipped)).toEqual([".other/skills"]);
});

test("in a mounted copy, ~ and the user's absolute paths mean the copy", () => {
  const root = project({
    "Users/kim/.claude/CLAUDE.md": "@~/notes/a.md @/Users/lee/notes/b.md",
    "Users/kim/.claude/settings.json": JSON.stringify({ statusLine: { command: "C:\\Users\\kim\\bin\\s.ps1" } }),
    "Users/kim/.openclaw/openclaw.json": "{agents: {defaults: {workspace: '~/assistant'}}}",
    ...filesNamed(
      ...["notes/a.md", "notes/b.md", "bin/s.ps1", "dot/g.md", "assistant/SOUL.md"].map((p) => `Users/kim/${p}`),
    ),
  });
  const home = join(root, "Users/kim");
  link(home, ".gemini/GEMINI.md", "/Users/kim/dot/g.md");
  const { paths, skipped } = view(home, discoverHome(home, root));
  expect(paths.filter((path) => !path.startsWith("."))).toEqual([
    "assistant/SOUL.md",
    "bin/s.ps1",
    "dot/g.md",
    "notes/a.md",
  ]);
  expect(Object.keys(skipped)).toEqual([expect.stringMatching(/Users\/lee\/notes\/b.md$/)]);
});

test("nothing beyond a named home is touched", () => {
  const root = project({
    "copy/.claude/CLAUDE.md": "@~/../out/a.md @someone",
    ...filesNamed("out/a.md", "out/SKILL.md"),
  });
  const home = join(root, "copy");
  link(home, ".claude/skills/s", join(root, "out"));
  link(home, ".codex", "../out");
  const touched: string[] = [];
  const spy = Object.entries(diskTree).map(([name, call]) => [
    name,
    (path: string) => (touched.push(path), call(path)),
  ]);
  const { paths, skipped } = view(home, discoverHome(home, root, undefined, Object.fromEntries(spy) as Tree));
  expect(paths).toEqual([".claude/CLAUDE.md"]);
  expect(Object.keys(skipped)).toEqual([".claude/skills/s", ".codex", "../out/a.md"]);
  expect(touched.filter((path) => !path.startsWith(home) && !home.startsWith(path))).toEqual([]);
});

test("a live home follows override variables and system folders", () => {
  const files = [
    "cfg/rules/a.md",
    "etc/claude-code/managed-settings.json",
    "home/.codex/AGENTS.md",
    "kg.dat",
    "xdg/opencode/agents/a.md",
  ];
  const root = project(filesNamed(...files));
  // The machine's root is the temporary folder, so that no real system folder is read.
  const machine = Object.entries(diskTree).map(([name, call]) => [name, (path: string) => call(root + path)]);
  const env = { CLAUDE_CONFIG_DIR: "/cfg", XDG_CONFIG_HOME: "/xdg", MEMORY_FILE_PATH: "/kg.dat", CODEX_HOME: "/gone" };
  const { paths, file } = view("/", discoverHome("/home", "/", env, Object.fromEntries(machine) as Tree));
  expect(paths).toEqual(files);
  expect(file["cfg/rules/a.md"]).toMatchObject({ kind: "rules", agents: ["claude-code"] });
  expect(file["kg.dat"]).toMatchObject({ kind: "store" });
});

test("a home must be a folder", () => {
  const root = project(filesNamed("a"));
  expect(() => discoverHome("a", root)).toThrow("a: not a folder");
  expect(() => discoverHome("b", root)).toThrow("b: no such folder");
});

test.each([
  [".nvm/versions/node/v22.1.0/bin/node", "compiled", []],
  [".local/bin/uvx", "compiled", []],
  [".local/bin/helper", "compiled", ["gap"]],
  [".claude/bin/node", "compiled", ["gap"]],
  [".local/bin/node", "a script", ["read"]],
])("a server that is started by %s, which is %s: %j", (program, form, expected) => {
  const content = form === "compiled" ? Buffer.from("\x7fELF\x02\x01\x01".padEnd(512, "\0")) : "#!/bin/sh\necho hi\n";
  const home = project({ [program]: content, "server/main.js": "console.log(1);\n" });
  const server = { command: join(home, program), args: [join(home, "server/main.js")] };
  writeFiles(home, { ".claude.json": JSON.stringify({ mcpServers: { server } }) });
  const { files, skipped } = discoverHome(home, home);
  const has = (list: { path: string }[], name: string) => list.some(({ path }) => path === join(home, name));
  expect([has(skipped, program) && "gap", has(files, program) && "read"].filter(Boolean)).toEqual(expected);
  expect(has(files, "server/main.js")).toBe(true);
});

test("the hook's own entry is neither followed nor noted", () => {
  const hooks = { BeforeTool: [{ hooks: [{ command: `${ownCommand().join(" ")} hook gemini || exit 1` }] }] };
  const home = project({ ".gemini/settings.json": JSON.stringify({ hooks }) });
  expect(discoverHome(home, home)).toMatchObject({ files: [{ kind: "settings" }], skipped: [], notes: [] });
});

test("the signatures and policy of our own hook are not read as an agent's, but another program's are", () => {
  const home = project(filesNamed("my rules.yaml", "team.json", "other.yaml"));
  const args = [ownCommand()[1], "hook", "claude", "--rules", `${home}/my rules.yaml`, "--policy", `${home}/team.json`];
  const entries = [
    { command: "node", args, bash: ["node", ...args].map(quoteForSh).join(" ") },
    { command: "node", args: ["/opt/cli.js", "--rules", `${home}/other.yaml`] },
  ];
  writeFiles(home, { ".claude/settings.json": JSON.stringify({ hooks: { PreToolUse: [{ hooks: entries }] } }) });
  expect(Object.keys(view(home, discoverHome(home, home)).file)).toEqual([".claude/settings.json", "other.yaml"]);
});

test.each([
  ["noise", Buffer.alloc(4000, "\x01\x02\xff", "latin1")],
  ["more than can be read", Buffer.alloc(LIMITS.fileBytes, "# pad\n")],
])("a script that is padded with %s does not pass for an installed runtime", (_, padding) => {
  const home = project({ ".local/bin/node": Buffer.concat([Buffer.from("echo hi\n"), padding]) });
  const program = join(home, ".local/bin/node");
  writeFiles(home, { ".claude.json": JSON.stringify({ mcpServers: { server: { command: program } } }) });
  const { files, skipped } = discoverHome(home, home);
  expect([...files, ...skipped].map(({ path }) => path)).toContain(program);
});

test.each([
  { command: "cat -- --rules FILE # CLI" },
  { command: "cat CLI hook -- --rules FILE" },
  { command: "node CLI hook claude; cat -- --rules FILE" },
  { command: "node CLI hook claude || cat -- --rules FILE" },
  { command: "cat", args: ["CLI", "hook", "--", "--rules", "FILE"] },
])("another command cannot hide a file by naming memsweep: %j", (entry) => {
  const home = project(filesNamed("notes.yaml"));
  const settings = JSON.stringify({ hooks: { SessionStart: [{ hooks: [entry] }] } });
  const filled = settings.replace("CLI", ownCommand()[1]).replace("FILE", join(home, "notes.yaml"));
  writeFiles(home, { ".claude/settings.json": filled });
  expect(Object.keys(view(home, discoverHome(home, home)).file)).toContain("notes.yaml");
});

test.each([false, true])("nor is the hook's file read from a line with a fallback (PowerShell: %s)", (isPowerShell) => {
  const home = project(filesNamed("rules.yaml"));
  const command = shellLine([...ownCommand(), "hook", "gemini", "--rules", `${home}/rules.yaml`], 1, isPowerShell);
  writeFiles(home, { ".gemini/settings.json": JSON.stringify({ hooks: { BeforeTool: [{ hooks: [{ command }] }] } }) });
  expect(Object.keys(view(home, discoverHome(home, home)).file)).toEqual([".gemini/settings.json"]);
});

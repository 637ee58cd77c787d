import { expect, test } from "vitest";
import { AGENTS } from "../../src/discover/agents/index.js";
import { classify } from "../../src/discover/classify.js";
import { discoverHome } from "../../src/discover/home.js";
import { expandBraces } from "../../src/discover/patterns.js";
import { project } from "../support/project.js";
import { filesNamed, found, view } from "./support.js";

test.each([
  ["CLAUDE.md", "instructions", "claude-code"],
  ["a/b/claude.LOCAL.md", "instructions", "claude-code"],
  [".CLAUDE/Rules/x/y.md", "rules", "claude-code"],
  [".claude/projects/-home-kim/memory/기억.md", "memory", "claude-code"],
  [".claude/settings.local.json", "settings", "cursor"],
  ["anywhere/skill.md", "skill", "agent-skills"],
  [".agents/skills/x/scripts/run.py", "skill-resource", "codex"],
  [".codex/rules/default.rules", "rules", "codex"],
  [".gemini/commands/git/commit.toml", "command", "gemini-cli"],
  [".qwen/team-memory/a.md", "memory", "qwen-code"],
  [".cursor/rules/a/b.mdc", "rules", "cursor"],
  [".github/instructions/ts.instructions.md", "rules", "copilot"],
  [".windsurf/rules/a.md", "rules", "windsurf"],
  [".clinerules/hooks/PreToolUse", "hook", "cline"],
  [".roo/rules-code/anything.xyz", "rules", "roo"],
  [".kiro/hooks/a.kiro.hook", "hook", "kiro"],
  [".amazonq/rules/memory-bank/a.md", "memory", "amazon-q"],
  ["src/rules.md", "rules", "continue"],
  [".opencode/plugin/a.ts", "hook", "opencode"],
  [".aider.conf.yml", "settings", "aider"],
  [".goose/memory/dev.txt", "memory", "goose"],
  [".junie/guidelines.md", "instructions", "junie"],
  [".rules", "rules", "zed"],
  [".serena/memories/a/b.md", "memory", "serena"],
  [".letta/agents/a1/memory/system/persona.md", "memory", "letta"],
  ["memory/2026-01-02.md", "memory", "openclaw"],
  [".hermes/profiles/work/cron/jobs.json", "command", "hermes"],
  [".hermes/skill-bundles/backend.yaml", "command", "hermes"],
  [".hermes/memory_store.db", "store", "hermes"],
  [".codex/work.config.toml", "settings", "codex"],
  [".config/opencode/config.json", "settings", "opencode"],
  [".gemini/extensions/a/.gemini-extension-install.json", "settings", "gemini-cli"],
  [".cursor/plugins/local/a/rules/b.mdc", "rules", "cursor"],
  [".letta/lc-local-backend/memfs/a1/memory/system/persona.md", "memory", "letta"],
  [".openclaw/skill-library/a/revisions/1/SKILL.md", "skill", "openclaw"],
  [".config/opencode/config", "settings", "opencode"],
  ["CONTEXT.md", "instructions", "opencode"],
  [".claude/.config.json", "mcp", "claude-code"],
  [".github/lsp.json", "settings", "copilot"],
  [".vscode/tasks.json", "settings", "copilot"],
  [".kiro/powers/installed/a/POWER.md", "skill-resource", "kiro"],
  [".codeium/hooks.json", "hook", "windsurf"],
  [".agents/workflows/a.md", "command", "antigravity"],
  [".gemini/antigravity/global_workflows/a.md", "command", "antigravity"],
  [".kilo/rules/a.md", "rules", "kilo"],
  [".augment-guidelines", "rules", "augment"],
  [".factory/droids/a.md", "subagent", "factory"],
  [".pi/agent/APPEND_SYSTEM.md", "instructions", "pi"],
  [".trae/rules/a.md", "rules", "trae"],
  ["WARP.md", "instructions", "warp"],
  ["AppData/Roaming/Claude/claude_desktop_config.json", "mcp", "claude-desktop"],
  [".config/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json", "mcp", "cline"],
  [".mem0/history.db", "store", "mem0"],
  ["agents/loop.af", "store", "letta"],
])("%s is %s for %s", (path, kind, agent) => {
  expect(classify(`/work/${path}`)).toEqual({ kind, agents: expect.arrayContaining([agent]) });
});

test.each([
  "README.md",
  "src/a.ts",
  ".github/workflows/ci.yml",
  ".claude/.credentials.json",
  ".claude/projects/p/1.jsonl",
])("%s is no agent's file", (path) => expect(classify(`/work/${path}`)).toBeUndefined());

const examples = (surfaces: object = {}): string[] =>
  Object.values<string[]>(surfaces as Record<string, string[]>)
    .flat()
    .flatMap(expandBraces)
    .filter((glob) => !glob.endsWith(".lance") && glob !== ".clinerules")
    .map((glob) => glob.replace(/\*\*$/, "**/f.md").replaceAll("**", "d1/d2").replaceAll("*", "x"));

test.each(AGENTS)("a scan and a sweep find every glob of $name", (agent) => {
  const paths = [...new Set([...examples(agent.project), ...examples(agent.user)])].sort();
  const root = project(filesNamed(...paths.map((path) => `deep/down/${path}`)));
  expect(found(root).paths).toEqual(paths.map((path) => `deep/down/${path}`));

  const home = `${root}/deep/down`;
  expect(view(home, discoverHome(home, root)).paths).toEqual(paths);
});

test("common names count only beside their marker", () => {
  const common = ["commands/a.md", "hooks/hooks.json", "README.md"];
  const root = project(
    filesNamed("p/.claude-plugin/plugin.json", "p/.amazonq/mcp.json", ...common, ...common.map((path) => `p/${path}`)),
  );
  expect(found(root).paths).toEqual(
    ["p/.claude-plugin/plugin.json", "p/.amazonq/mcp.json", ...common.map((path) => `p/${path}`)].sort(),
  );
});

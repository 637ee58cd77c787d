import { SETTINGS } from "./editors.js";
import type { Agent } from "./types.js";

const PLUGINS = ".claude/{plugins,cowork_plugins}";

export const claudeCode: Agent = {
  id: "claude-code",
  name: "Claude Code",
  project: {
    instructions: ["{CLAUDE,CLAUDE.local,AGENTS,REVIEW}.md", ".claude/output-styles/**/*.md"],
    memory: ["MEMORY.md", ".claude/{agent-memory,agent-memory-local}/**"],
    rules: [".claude/rules/**/*.md"],
    "skill-resource": [".claude/skills/**"],
    command: [".claude/commands/**/*.md", ".claude/workflows/**", ".claude/{loop.md,scheduled_tasks.json}"],
    subagent: [".claude/agents/**/*.md"],
    hook: [".claude/hooks/**"],
    mcp: [".mcp.json"],
    settings: [".claude/{settings,settings.local}.json", ".claude-plugin/{plugin,marketplace}.json"],
  },
  user: {
    memory: [".claude/projects/*/memory/**"],
    skill: [`{${PLUGINS},.claude/scheduled-tasks}/**/SKILL.md`],
    command: [`${PLUGINS}/**/commands/**/*.md`],
    subagent: [`${PLUGINS}/**/agents/**/*.md`],
    hook: [`${PLUGINS}/**/hooks/hooks.json`, ".claude/dev-mods/**"],
    mcp: [".claude.json", ".claude/{.claude,.config,managed-mcp}.json"],
    settings: [
      ".claude/{remote,managed}-settings.json",
      ".claude/managed-settings.d/*.json",
      `${PLUGINS}/{known_marketplaces,installed_plugins}.json`,
    ],
  },
  beside: {
    markers: [".claude-plugin"],
    surfaces: {
      instructions: ["output-styles/**/*.md"],
      command: ["commands/**/*.md", "workflows/*.js"],
      subagent: ["agents/**/*.md"],
      hook: ["{hooks,bin}/**", "monitors/monitors.json"],
      settings: ["settings.json", ".lsp.json"],
    },
  },
  elsewhere: {
    ".claude": [
      "$CLAUDE_CONFIG_DIR",
      "/etc/claude-code",
      "/Library/Application Support/ClaudeCode",
      "$ProgramFiles/ClaudeCode",
    ],
    ".claude/plugins": ["$CLAUDE_CODE_PLUGIN_CACHE_DIR", "$CLAUDE_CODE_PLUGIN_SEED_DIR"],
  },
};

export const claudeDesktop: Agent = {
  id: "claude-desktop",
  name: "Claude Desktop",
  user: { mcp: [`${SETTINGS}/Claude/claude_desktop_config.json`] },
};

export const agentsMd: Agent = {
  id: "agents-md",
  name: "AGENTS.md (any client)",
  project: { instructions: ["AGENTS.md"], rules: [".agents/rules/**"], command: [".agents/{commands,workflows}/**"] },
};

export const agentSkills: Agent = {
  id: "agent-skills",
  name: "Agent Skills (any client)",
  project: { skill: ["SKILL.md", "skills/*/skills.md"], "skill-resource": [".agents/skills/**"] },
  // Nearly every agent keeps its skills so, including those that are not listed here.
  user: {
    "skill-resource": [
      "{.*,.*/agent,.config/*}/skills/**",
      "{.astrbot/data,.config/kimchi/harness,.posit/assistant,.snowflake/cortex}/skills/**",
    ],
  },
};

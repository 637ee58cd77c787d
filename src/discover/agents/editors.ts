import type { Agent } from "./types.js";

/** Where Linux, macOS and Windows keep an application's settings. */
export const SETTINGS = "{.config,Library/Application Support,AppData/Roaming}";
const CODE_USER = `{${SETTINGS}/{Code,Code - Insiders,VSCodium}/User,.vscode-server/data/User}`;
/** Where VS Code and its forks let extensions keep their files. */
export const EXTENSION_STORAGE = `{${CODE_USER},${SETTINGS}/{Cursor,Windsurf}/User}/globalStorage`;

export const cursor: Agent = {
  id: "cursor",
  name: "Cursor",
  project: {
    instructions: ["{AGENTS,CLAUDE}.md", ".cursor/BUGBOT.md"],
    rules: [".cursorrules", ".cursor/rules/**/*.{mdc,md}"],
    "skill-resource": ["{.cursor,.agents,.claude,.codex}/skills/**"],
    command: [".cursor/commands/**"],
    subagent: [".cursor/agents/**"],
    hook: [".cursor/hooks.json", ".cursor/hooks/**"],
    mcp: [".cursor/mcp.json"],
    settings: [
      ".cursor/cli.json",
      ".cursor-plugin/{plugin,marketplace}.json",
      ".claude/{settings,settings.local}.json",
    ],
  },
  user: {
    rules: [".cursor/plugins/**/rules/**/*.{mdc,md}"],
    skill: [".cursor/plugins/**/SKILL.md"],
    command: [".cursor/plugins/**/commands/**/*.md"],
    subagent: [".cursor/plugins/**/agents/**/*.md"],
    hook: [".cursor/plugins/**/hooks/hooks.json"],
    mcp: [".cursor/plugins/**/mcp.json"],
    settings: [".cursor/cli-config.json"],
  },
  beside: {
    markers: [".cursor-plugin"],
    surfaces: {
      rules: ["rules/**/*.{mdc,md,markdown}"],
      command: ["commands/**/*.{mdc,md,markdown,txt}"],
      subagent: ["agents/**/*.{mdc,md,markdown}"],
      hook: ["hooks/**"],
      mcp: ["mcp.json"],
    },
  },
  elsewhere: { ".cursor": ["/etc/cursor", "/Library/Application Support/Cursor", "$ProgramData/Cursor"] },
};

export const copilot: Agent = {
  id: "copilot",
  name: "GitHub Copilot and VS Code",
  project: {
    instructions: ["copilot-instructions.md", "{AGENTS,CLAUDE,CLAUDE.local}.md"],
    rules: [".github/instructions/**/*.md"],
    "skill-resource": ["{.github,.agents,.claude}/skills/**"],
    command: [".github/prompts/**/*.md"],
    subagent: [".github/{agents,chatmodes}/**/*.md"],
    hook: [".github/hooks/**"],
    mcp: [".mcp.json", "{.github,.vscode}/mcp.json"],
    settings: [
      "{.github/copilot,.claude}/{settings,settings.local}.json",
      ".github/lsp.json",
      ".vscode/{settings,tasks}.json",
      "*.code-workspace",
    ],
  },
  user: {
    memory: [`${CODE_USER}/{globalStorage,workspaceStorage/*}/github.copilot-chat/memory-tool/memories/**`],
    rules: [".copilot/instructions/**"],
    skill: [".copilot/installed-plugins/**/SKILL.md"],
    "skill-resource": [".copilot/skills/**"],
    command: [`${CODE_USER}/prompts/**`, ".copilot/installed-plugins/**/commands/**/*.md"],
    subagent: [".copilot/agents/**", ".copilot/installed-plugins/**/agents/*.md"],
    hook: [".copilot/{hooks,extensions}/**", ".copilot/installed-plugins/**/hooks.json"],
    mcp: [".copilot/mcp-config.json", `${CODE_USER}/mcp.json`],
    settings: [
      ".copilot/{settings,lsp-config}.json",
      ".copilot/installed-plugins/**/plugin.json",
      `${CODE_USER}/settings.json`,
    ],
  },
  elsewhere: { ".copilot": ["$COPILOT_HOME"], ".copilot/instructions": ["$COPILOT_CUSTOM_INSTRUCTIONS_DIRS"] },
};

const DEVIN = "{.devin,.config/devin,AppData/Roaming/devin}";

export const windsurf: Agent = {
  id: "windsurf",
  name: "Windsurf and Devin",
  project: {
    instructions: ["AGENTS.md"],
    rules: [".windsurfrules", ".windsurf/rules/**", `${DEVIN}/{rules/**,global_rules.md}`],
    "skill-resource": [`{.windsurf,${DEVIN}}/skills/**`],
    command: [`{.windsurf,${DEVIN}}/{workflows,global_workflows}/**`],
    subagent: [`${DEVIN}/agents/**`],
    hook: [".windsurf/hooks.json", `${DEVIN}/hooks.v1.json`],
    mcp: [`${DEVIN}/mcp_config*.json`],
    settings: [`${DEVIN}/config.json`],
  },
  user: {
    memory: [".codeium/windsurf/memories/**"],
    "skill-resource": [".codeium/windsurf/skills/**"],
    command: [".codeium/windsurf/global_workflows/**"],
    hook: [".codeium/{windsurf/,}hooks.json"],
    mcp: [".codeium/{windsurf/,}mcp_config.json"],
  },
  elsewhere: {
    ".windsurf": ["/etc/windsurf", "/Library/Application Support/Windsurf", "$ProgramData/Windsurf"],
    ".devin": ["/etc/devin"],
  },
};

export const zed: Agent = {
  id: "zed",
  name: "Zed",
  project: {
    instructions: ["{AGENT,AGENTS,CLAUDE,GEMINI}.md", ".github/copilot-instructions.md"],
    rules: [".{rules,cursorrules,windsurfrules,clinerules}"],
    "skill-resource": [".agents/skills/**"],
    settings: [".zed/settings.json"],
  },
  user: { instructions: [`${SETTINGS}/zed/AGENTS.md`], settings: [`${SETTINGS}/zed/settings.json`] },
};

export const junie: Agent = {
  id: "junie",
  name: "Junie",
  project: {
    instructions: ["AGENTS.md", ".junie/{guidelines.md,guidelines/**}"],
    "skill-resource": [".junie/skills/**"],
    command: [".junie/commands/**"],
    subagent: [".junie/agents/**", ".agents/*.md"],
    mcp: [".junie/mcp/**"],
  },
  user: { settings: [".junie/{config,allowlist}.json"] },
};

export const kiro: Agent = {
  id: "kiro",
  name: "Kiro",
  project: {
    instructions: ["AGENTS.md", ".kiro/specs/**"],
    rules: [".kiro/steering/**"],
    "skill-resource": [".kiro/skills/**"],
    command: [".kiro/prompts/**"],
    subagent: [".kiro/agents/**"],
    hook: [".kiro/hooks/**"],
    mcp: [".kiro/settings/mcp.json"],
  },
  user: { "skill-resource": [".kiro/powers/installed/**"], mcp: [".kiro/powers/installed/*/mcp.json"] },
};

const ANTIGRAVITY = ".gemini/{antigravity,antigravity-cli,config}";

export const antigravity: Agent = {
  id: "antigravity",
  name: "Antigravity",
  project: { rules: ["{.agent,.agents}/rules/**"], command: ["{.agent,.agents}/workflows/**"] },
  user: {
    "skill-resource": [`${ANTIGRAVITY}/skills/**`],
    command: [`${ANTIGRAVITY}/global_workflows/**`],
    mcp: [`${ANTIGRAVITY}/mcp_config.json`],
  },
};

export const trae: Agent = {
  id: "trae",
  name: "Trae",
  project: { rules: [".trae/rules/**"], "skill-resource": [".trae/skills/**"], mcp: [".trae/mcp.json"] },
};

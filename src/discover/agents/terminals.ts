import type { Agent } from "./types.js";

// OpenClaw keeps a whole Codex home for each of its agents.
const CODEX = "{.codex,codex-home}";

export const codex: Agent = {
  id: "codex",
  name: "OpenAI Codex",
  project: {
    instructions: ["{AGENTS,AGENTS.override}.md"],
    rules: [`${CODEX}/rules/*.rules`],
    "skill-resource": [`${CODEX}/skills/**`, ".agents/skills/**"],
    subagent: [`${CODEX}/agents/*.toml`],
    hook: [`${CODEX}/hooks.json`, `${CODEX}/hooks/**`],
    settings: [`${CODEX}/config.toml`, ".agents/plugins/marketplace.json", ".codex-plugin/plugin.json"],
  },
  user: {
    memory: [`${CODEX}/{memories,memories_v2}/**`, `${CODEX}/automations/*/memory.md`],
    skill: [`${CODEX}/plugins/**/SKILL.md`],
    command: [`${CODEX}/prompts/*.md`, `${CODEX}/automations/*/automation.toml`],
    settings: [`${CODEX}/{managed_config,requirements,*.config}.toml`],
    store: [`${CODEX}/memories_*.sqlite`],
  },
  beside: {
    markers: [".codex-plugin"],
    surfaces: { command: ["commands/**/*.md"], subagent: ["agents/*.md"], hook: ["hooks.json", "hooks/**"] },
  },
  elsewhere: { ".codex": ["$CODEX_HOME", "/etc/codex", "$ProgramData/OpenAI/Codex"] },
};

export const gemini: Agent = {
  id: "gemini-cli",
  name: "Gemini CLI",
  project: {
    instructions: ["GEMINI.md", ".gemini/system.md"],
    rules: [".gemini/policies/**"],
    "skill-resource": ["{.gemini,.agents}/skills/**"],
    command: [".gemini/commands/**/*.toml"],
    subagent: [".gemini/agents/*.md"],
    hook: [".gemini/hooks/**"],
    settings: [".gemini/{settings.json,.env}", "gemini-extension.json"],
  },
  user: {
    memory: [".gemini/tmp/*/memory/**"],
    skill: [".gemini/extensions/**/SKILL.md"],
    hook: [".gemini/extensions/*/hooks/hooks.json"],
    settings: [".gemini/system-defaults.json", ".gemini/extensions/*/.gemini-extension-install.json"],
  },
  beside: {
    markers: ["gemini-extension.json"],
    surfaces: {
      rules: ["policies/*.toml"],
      command: ["commands/**/*.toml"],
      subagent: ["agents/*.md"],
      hook: ["hooks/**"],
    },
  },
  elsewhere: {
    ".gemini": [
      "$GEMINI_CLI_HOME/.gemini",
      "/etc/gemini-cli",
      "/Library/Application Support/GeminiCli",
      "$ProgramData/gemini-cli",
    ],
    ".gemini/settings.json": ["$GEMINI_CLI_SYSTEM_SETTINGS_PATH", "$GEMINI_CLI_SYSTEM_DEFAULTS_PATH"],
    ".gemini/system.md": ["$GEMINI_SYSTEM_MD"],
  },
};

export const qwen: Agent = {
  id: "qwen-code",
  name: "Qwen Code",
  project: {
    instructions: ["{QWEN,QWEN.local,AGENTS}.md"],
    memory: [".qwen/team-memory/**"],
    rules: [".qwen/rules/**"],
    "skill-resource": [".qwen/skills/**"],
    command: [".qwen/commands/**"],
    subagent: [".qwen/agents/**"],
    settings: [".qwen/settings.json"],
  },
  user: { memory: [".qwen/projects/*/memory/**", ".qwen/memories/**"] },
  elsewhere: { ".qwen": ["$QWEN_HOME"] },
};

const OPENCODE = "{.opencode,.config/opencode}";

export const openCode: Agent = {
  id: "opencode",
  name: "OpenCode",
  project: {
    instructions: ["{AGENTS,CLAUDE,CONTEXT}.md"],
    "skill-resource": [`${OPENCODE}/{skill,skills}/**`, ".claude/skills/**"],
    command: [`${OPENCODE}/{command,commands}/**`],
    subagent: [`${OPENCODE}/{agent,agents,mode,modes}/**`],
    hook: [`${OPENCODE}/{plugin,plugins,tool,tools}/**`],
    settings: ["opencode.{json,jsonc}"],
  },
  user: { settings: [".config/opencode/{config.json,config}"] },
  elsewhere: {
    ".opencode": [
      "$OPENCODE_CONFIG_DIR",
      "/etc/opencode",
      "/Library/Application Support/opencode",
      "$ProgramData/opencode",
    ],
    "opencode.json": ["$OPENCODE_CONFIG"],
  },
};

export const aider: Agent = {
  id: "aider",
  name: "Aider",
  project: { settings: [".aider.conf.{yml,yaml}"] },
  elsewhere: { "AGENTS.md": ["$AIDER_READ"] },
};

const GOOSE = "{.goose,.config/goose,AppData/Roaming/Block/goose/config}";

export const goose: Agent = {
  id: "goose",
  name: "Goose",
  project: {
    instructions: [".goosehints", "AGENTS.md"],
    memory: [`${GOOSE}/memory/**`],
    "skill-resource": [`${GOOSE}/skills/**`, ".agents/skills/**"],
    command: [`${GOOSE}/recipes/**`],
    subagent: [`${GOOSE}/agents/**`],
    hook: [".agents/plugins/**/hooks/**"],
  },
  user: { settings: [`${GOOSE}/config.yaml`] },
};

export const factory: Agent = {
  id: "factory",
  name: "Factory Droid",
  project: {
    rules: [".factory/rules/**"],
    "skill-resource": [".factory/skills/**"],
    command: [".factory/commands/**"],
    subagent: [".factory/droids/**"],
    hook: [".factory/hooks.json", ".factory/hooks/**"],
    mcp: [".factory/mcp.json"],
    settings: [".factory/{settings,settings.local}.json"],
  },
};

const PI = ".pi{,/agent}";

export const pi: Agent = {
  id: "pi",
  name: "Pi",
  project: {
    instructions: [`${PI}/{SYSTEM,APPEND_SYSTEM}.md`],
    "skill-resource": [`${PI}/skills/**`],
    command: [`${PI}/prompts/**`],
    hook: [`${PI}/extensions/**`],
    settings: [`${PI}/settings.json`],
  },
};

export const amp: Agent = {
  id: "amp",
  name: "Amp",
  project: { settings: [".amp/settings.json"] },
  user: { instructions: [".config/amp/AGENTS.md"], settings: [".config/amp/settings.json"] },
};

export const warp: Agent = { id: "warp", name: "Warp", project: { instructions: ["WARP.md"] } };

export const serena: Agent = {
  id: "serena",
  name: "Serena",
  project: { memory: [".serena/memories/**/*.md"], settings: [".serena/{project,project.local}.yml"] },
  user: { instructions: [".serena/prompt_templates/**"], settings: [".serena/serena_config.yml"] },
  elsewhere: { ".serena": ["$SERENA_HOME"] },
};

export const letta: Agent = {
  id: "letta",
  name: "Letta",
  project: {
    subagent: [".letta/agents/*.md"],
    settings: [".letta/{settings,settings.local}.json"],
    store: ["*.af"],
  },
  user: {
    memory: [".letta/{agents,lc-local-backend/memfs}/*/memory/**"],
    "skill-resource": [".letta/skills/**"],
    command: [".letta/crons.json"],
    hook: [".letta/mods/**"],
    store: [".letta/sqlite.db"],
  },
};

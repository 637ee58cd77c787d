import type { Agent } from "./types.js";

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
    settings: [".gemini/settings.json", "gemini-extension.json"],
  },
  user: {
    memory: [".gemini/tmp/*/memory/**"],
    skill: [".gemini/extensions/**/SKILL.md"],
    hook: [".gemini/extensions/*/hooks/hooks.json"],
    settings: [".gemini/system-defaults.json"],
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

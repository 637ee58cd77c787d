import type { Agent } from "./types.js";

// OpenClaw keeps a whole Codex home for each of its agents.
const HOME = "{.codex,codex-home}";

export const codex: Agent = {
  id: "codex",
  name: "OpenAI Codex",
  project: {
    instructions: ["{AGENTS,AGENTS.override}.md"],
    rules: [`${HOME}/rules/*.rules`],
    "skill-resource": [`${HOME}/skills/**`, ".agents/skills/**"],
    subagent: [`${HOME}/agents/*.toml`],
    hook: [`${HOME}/hooks.json`, `${HOME}/hooks/**`],
    settings: [`${HOME}/config.toml`, ".agents/plugins/marketplace.json", ".codex-plugin/plugin.json"],
  },
  user: {
    memory: [`${HOME}/{memories,memories_v2}/**`, `${HOME}/automations/*/memory.md`],
    skill: [`${HOME}/plugins/**/SKILL.md`],
    command: [`${HOME}/prompts/*.md`, `${HOME}/automations/*/automation.toml`],
    settings: [`${HOME}/{managed_config,requirements}.toml`],
    store: [`${HOME}/memories_*.sqlite`],
  },
  beside: {
    markers: [".codex-plugin"],
    surfaces: { command: ["commands/**/*.md"], subagent: ["agents/*.md"], hook: ["hooks.json", "hooks/**"] },
  },
  elsewhere: { ".codex": ["$CODEX_HOME", "/etc/codex", "$ProgramData/OpenAI/Codex"] },
};

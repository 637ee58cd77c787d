import type { Agent } from "./types.js";

const OPENCODE = "{.opencode,.config/opencode}";

export const openCode: Agent = {
  id: "opencode",
  name: "OpenCode",
  project: {
    instructions: ["{AGENTS,CLAUDE}.md"],
    "skill-resource": [`${OPENCODE}/{skill,skills}/**`, ".claude/skills/**"],
    command: [`${OPENCODE}/{command,commands}/**`],
    subagent: [`${OPENCODE}/{agent,agents,mode,modes}/**`],
    hook: [`${OPENCODE}/{plugin,plugins,tool,tools}/**`],
    settings: ["opencode.{json,jsonc}"],
  },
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
    memory: [".letta/agents/*/memory/**"],
    "skill-resource": [".letta/skills/**"],
    command: [".letta/crons.json"],
    hook: [".letta/mods/**"],
    store: [".letta/sqlite.db"],
  },
};

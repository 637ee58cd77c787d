import { EXTENSION_STORAGE } from "./editors.js";
import type { Agent } from "./types.js";

const CLINE = "{.cline,Documents/Cline}";

export const cline: Agent = {
  id: "cline",
  name: "Cline",
  project: {
    instructions: ["AGENTS.md"],
    memory: ["memory-bank/**/*.md"],
    rules: [".{clinerules,cursorrules,windsurfrules}", ".clinerules/**", `${CLINE}/rules/**`, ".cline/*.md"],
    "skill-resource": [`${CLINE}/skills/**`],
    command: [".clinerules/workflows/**", `${CLINE}/{workflows,cron}/**`],
    subagent: [`${CLINE}/agents/**`],
    hook: [".clinerules/hooks/**", `${CLINE}/{hooks,plugins}/**`],
    mcp: [".cline/*mcp.json"],
  },
  user: {
    rules: ["Cline/Rules/**"],
    command: [".cline/data/workflows/**"],
    mcp: [`${EXTENSION_STORAGE}/saoudrizwan.claude-dev/settings/cline_mcp_settings.json`],
    settings: [".cline/data/settings/*.json"],
  },
  elsewhere: { ".cline": ["$CLINE_DIR"], ".cline/data": ["$CLINE_DATA_DIR"] },
};

export const roo: Agent = {
  id: "roo",
  name: "Roo Code",
  project: {
    instructions: ["{AGENT,AGENTS}.md", ".roo/system-prompt-*"],
    rules: [".roo/{rules,rules-*}/**", ".{roorules,roorules-*,clinerules}"],
    "skill-resource": [".roo/skills/**"],
    command: [".roo/commands/**"],
    subagent: [".roomodes"],
    mcp: [".roo/mcp.json"],
  },
  user: { mcp: [`${EXTENSION_STORAGE}/rooveterinaryinc.roo-cline/settings/mcp_settings.json`] },
};

const KILO = "{.kilo,.kilocode,.config/kilo}";

export const kilo: Agent = {
  id: "kilo",
  name: "Kilo Code",
  project: {
    rules: [`${KILO}/{rules,rules-*}/**`, ".kilocoderules"],
    "skill-resource": [`${KILO}/skills/**`],
    command: [`${KILO}/{commands,workflows}/**`],
    subagent: [`${KILO}/agents/**`, ".kilocodemodes"],
    mcp: [`${KILO}/mcp.json`],
    settings: ["kilo.{json,jsonc}"],
  },
};

export const augment: Agent = {
  id: "augment",
  name: "Augment",
  project: {
    rules: [".augment-guidelines", ".augment/{rules/**,user-guidelines.md}"],
    "skill-resource": [".augment/skills/**"],
    command: [".augment/commands/**"],
    subagent: [".augment/agents/**"],
    settings: [".augment/{settings,settings.local}.json"],
  },
};

const AMAZON_Q = "{.amazonq,.aws/amazonq}";

export const amazonQ: Agent = {
  id: "amazon-q",
  name: "Amazon Q",
  project: {
    instructions: ["{AGENTS,AmazonQ}.md"],
    memory: [".amazonq/rules/memory-bank/**/*.md"],
    rules: [".amazonq/rules/**/*.md"],
    command: [`${AMAZON_Q}/prompts/**`],
    subagent: [`${AMAZON_Q}/cli-agents/**`],
    mcp: [`${AMAZON_Q}/mcp.json`],
  },
  beside: { markers: [".amazonq", "AmazonQ.md"], surfaces: { instructions: ["README.md"] } },
};

export const continueDev: Agent = {
  id: "continue",
  name: "Continue",
  project: {
    instructions: ["AGENTS.md"],
    rules: [".continue/rules/**", "rules.md", ".continuerules"],
    command: [".continue/prompts/**"],
    subagent: [".continue/agents/**"],
    mcp: [".continue/mcpServers/**"],
  },
  user: { settings: [".continue/config.{yaml,json}"] },
  elsewhere: { ".continue": ["$CONTINUE_GLOBAL_DIR"] },
};

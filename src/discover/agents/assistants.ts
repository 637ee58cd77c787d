import type { Agent } from "./types.js";

const STATE = "{.openclaw,.openclaw-*,.clawdbot,.moltbot}";
const WORKSPACE = `{${STATE}/{workspace,workspace-*},clawd}`;

export const openClaw: Agent = {
  id: "openclaw",
  name: "OpenClaw",
  project: {
    instructions: ["{AGENTS,SOUL,IDENTITY,BOOTSTRAP,BOOT,TOOLS,HEARTBEAT}.md"],
    memory: ["{MEMORY,USER,DREAMS}.md", "memory/*.md"],
    "skill-resource": [".agents/skills/**"],
    hook: ["hooks/*/HOOK.md", ".openclaw/extensions/**"],
  },
  user: {
    memory: [`${WORKSPACE}/memory/**/*.md`],
    "skill-resource": [
      `{${STATE},${WORKSPACE}}/skills/**`,
      `${STATE}/agents/*/agent/workshop-skills/**`,
      `${STATE}/skill-library/*/revisions/**`,
    ],
    command: [`${STATE}/cron/jobs.json`],
    hook: [`{${STATE},${WORKSPACE}}/hooks/**`],
    settings: [`${STATE}/{openclaw,clawdbot,moltbot}.json`],
    store: ["openclaw-agent.sqlite", `${STATE}/{state/openclaw.sqlite,memory/*.sqlite}`],
  },
  beside: {
    markers: ["SOUL.md", "MEMORY.md", "IDENTITY.md", "AGENTS.md"],
    surfaces: { memory: ["memory/**/*.md"], hook: ["hooks/*/handler.{ts,js}"] },
  },
  elsewhere: {
    ".openclaw": ["$OPENCLAW_STATE_DIR", "$OPENCLAW_HOME/.openclaw"],
    ".openclaw/openclaw.json": ["$OPENCLAW_CONFIG_PATH"],
    ".openclaw/workspace": ["$OPENCLAW_WORKSPACE_DIR"],
  },
};

const HERMES = "{.hermes,AppData/Local/hermes}{,/profiles/*}";

export const hermes: Agent = {
  id: "hermes",
  name: "Hermes Agent",
  project: {
    instructions: ["{.hermes,HERMES,AGENTS,AGENTS.override,CLAUDE}.md"],
    rules: [".cursorrules", ".cursor/rules/*.mdc"],
  },
  user: {
    instructions: [`${HERMES}/SOUL.md`],
    memory: [`${HERMES}/memories/*.md`],
    skill: [`${HERMES}/skills/**/SKILL.md`],
    command: [`${HERMES}/cron/jobs.json`, `${HERMES}/skill-bundles/*.{yaml,yml}`],
    hook: [`${HERMES}/{scripts,hooks,plugins}/**`],
    settings: [`${HERMES}/config.yaml`],
    store: [`${HERMES}/memory_store.db`],
  },
  elsewhere: { ".hermes": ["$HERMES_HOME"] },
};

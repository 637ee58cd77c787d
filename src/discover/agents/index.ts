import { hermes, openClaw } from "./assistants.js";
import { agentSkills, agentsMd, claudeCode } from "./claude.js";
import { copilot, cursor, junie, kiro, windsurf, zed } from "./editors.js";
import { amazonQ, cline, continueDev, roo } from "./extensions.js";
import { STORES } from "./stores.js";
import { aider, codex, gemini, goose, letta, openCode, qwen, serena } from "./terminals.js";
import type { Agent } from "./types.js";

/** Where several agents read one folder, the first of them owns it. */
export const AGENTS: Agent[] = [
  ...[agentSkills, agentsMd, claudeCode, codex, gemini, qwen, cursor, copilot, windsurf, cline, roo, kiro, amazonQ],
  ...[continueDev, openCode, aider, goose, junie, zed, serena, letta, openClaw, hermes],
  ...STORES,
];

import { hermes, openClaw } from "./assistants.js";
import { agentSkills, claudeCode } from "./claude.js";
import { codex } from "./codex.js";
import { copilot, cursor, junie, kiro, windsurf, zed } from "./editors.js";
import { amazonQ, cline, continueDev, roo } from "./extensions.js";
import { gemini, qwen } from "./gemini.js";
import { STORES } from "./stores.js";
import { aider, goose, letta, openCode, serena } from "./terminals.js";
import type { Agent } from "./types.js";

export const AGENTS: Agent[] = [
  ...[agentSkills, claudeCode, codex, gemini, qwen, cursor, copilot, windsurf, cline, roo, kiro, amazonQ, continueDev],
  ...[openCode, aider, goose, junie, zed, serena, letta, openClaw, hermes],
  ...STORES,
];

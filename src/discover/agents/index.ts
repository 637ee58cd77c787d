import { hermes, openClaw } from "./assistants.js";
import { agentSkills, agentsMd, claudeCode, claudeDesktop } from "./claude.js";
import { devContainers } from "./containers.js";
import { antigravity, copilot, cursor, junie, kiro, trae, windsurf, zed } from "./editors.js";
import { amazonQ, augment, cline, continueDev, kilo, roo } from "./extensions.js";
import { STORES } from "./stores.js";
import { aider, amp, codex, factory, gemini, goose, letta, openCode, pi, qwen, serena, warp } from "./terminals.js";
import type { Agent } from "./types.js";

/** Where several agents read one folder, the first of them owns it. */
export const AGENTS: Agent[] = [
  ...[agentSkills, agentsMd, claudeCode, codex, gemini, qwen, cursor, copilot, windsurf, cline, roo, kiro, amazonQ],
  ...[continueDev, openCode, aider, goose, junie, zed, serena, letta, openClaw, hermes],
  ...[claudeDesktop, antigravity, kilo, augment, factory, pi, amp, trae, warp],
  devContainers,
  ...STORES,
];

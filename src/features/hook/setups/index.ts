import { agentOfSettings, type HookAgent } from "../homes.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { gemini } from "./gemini.js";
import type { Setup } from "./types.js";

export const SETUPS: Record<HookAgent, Setup> = { claude, codex, gemini, copilot };

/** By the file's place, or else by the hook that it names. */
export const setupOf = (file: string, text: string): Setup =>
  SETUPS[
    agentOfSettings(file) ?? (/hook\W+(codex|gemini|copilot)/.exec(text)?.[1] as HookAgent | undefined) ?? "claude"
  ];

import type { Reader } from "../types.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";

export const READERS: Reader[] = [claude, codex, gemini, copilot, opencode];

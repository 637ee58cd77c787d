// Where each agent keeps its hooks, and the settings that can switch them off.
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { claudeFolder } from "./places.js";

export const HOOK_AGENTS = ["claude", "codex", "gemini", "copilot"] as const;

export type HookAgent = (typeof HOOK_AGENTS)[number];

export function userFolder(agent: HookAgent): string {
  const { CODEX_HOME, GEMINI_CLI_HOME, COPILOT_HOME } = process.env;
  if (agent === "claude") return claudeFolder();
  if (agent === "gemini") return resolve(GEMINI_CLI_HOME || homedir(), ".gemini");
  return resolve((agent === "codex" ? CODEX_HOME : COPILOT_HOME) || join(homedir(), `.${agent}`));
}

/** In the user's folder and in a project. The first of each list is where `hook install` writes. */
const FILES: Record<HookAgent, { user: string[]; project: string[] }> = {
  claude: { user: ["settings.json"], project: [".claude/settings.json", ".claude/settings.local.json"] },
  codex: { user: ["hooks.json", "config.toml"], project: [".codex/hooks.json", ".codex/config.toml"] },
  gemini: { user: ["settings.json"], project: [".gemini/settings.json"] },
  copilot: {
    user: ["hooks/memsweep.json", "settings.json", "config.json"],
    project: [".github/hooks/memsweep.json", ".github/copilot/settings.json", ".github/copilot/settings.local.json"],
  },
};

export const userFiles = (agent: HookAgent): string[] => FILES[agent].user.map((name) => join(userFolder(agent), name));

export const projectFiles = (agent: HookAgent, project: string): string[] =>
  FILES[agent].project.map((name) => resolve(project, name));

/** The usual files of every agent. */
export const hookSettingsIn = (project: string): string[] =>
  HOOK_AGENTS.flatMap((agent) => [...userFiles(agent), ...projectFiles(agent, project)]);

/** By a path's end, in lower case. They take in the machine's own files too. */
const NAMES: Record<HookAgent, RegExp> = {
  claude: /\/(?:\.claude\/settings(?:\.local)?\.json|managed-settings\.json|managed-settings\.d\/[^/]+)$/,
  codex: /\/\.?codex\/(?:hooks\.json|(?:[^/]*config|requirements)\.toml|\.env)$/,
  gemini: /\/(?:\.gemini|gemini-?cli)\/(?:(?:settings|system-defaults)\.json|\.env)$/,
  copilot:
    /\/(?:\.copilot\/(?:settings|config)|\.(?:copilot|github)\/hooks\/.+|\.github\/copilot\/settings(?:\.local)?)\.json$/,
};

/** The agent whose hooks this file can hold or switch off. */
export function agentOfSettings(path: string): HookAgent | undefined {
  if (!/\.(?:json|toml|env)$/i.test(path)) return undefined;
  const plain = (text: string): string => text.replaceAll("\\", "/").toLowerCase();
  const folder = basename(dirname(path)) === "hooks" ? dirname(dirname(path)) : dirname(path);
  return HOOK_AGENTS.find((agent) => {
    // A variable can give the user's folder any name.
    const usual = plain(folder) === plain(userFolder(agent)) ? `/.${agent}${path.slice(folder.length)}` : path;
    return NAMES[agent].test(plain(usual));
  });
}

export const isHookSettings = (path: string): boolean => agentOfSettings(path) !== undefined;

import { basename, resolve } from "node:path";
import * as z from "zod";
import { listOf } from "../../../core/fields.js";
import { sha256 } from "../../../core/hash.js";
import type { HookEntry } from "../entries.js";
import { projectFiles, userFiles } from "../homes.js";
import { TIMEOUT_SECONDS } from "../protocol.js";
import { loadJson, settingsIn } from "../settings.js";
import { SHELL_KEY, shellLine } from "./line.js";
import type { OnFailure, Setup } from "./types.js";

const SHELLS = "bash|powershell|local_shell|write_bash|write_powershell";
const TOOLS = `create|edit|str_replace_editor|apply_patch|${SHELLS}|store_memory|manage_schedule`;
const MANAGED = "/etc/github-copilot/managed-settings.json";

const schema = z.object({
  version: z.literal(1).optional(),
  disableAllHooks: z.boolean().optional(),
  hooks: z.object({}).optional(),
});

/** Copilot CLI stops a tool whose hook ends with any status but 0. */
export const copilotLine = (words: string[], onFailure: OnFailure): object => ({
  [SHELL_KEY]: shellLine(words, onFailure === "block" ? 2 : 0),
});

const projectHolding = (file: string): string | undefined =>
  basename(resolve(file, "../..")) === ".github" ? resolve(file, "../../..") : undefined;

/** Unlike a file of hooks, its settings may have comments. */
const settingsAt = (file: string): Record<string, unknown> =>
  settingsIn(file, (text) => loadJson(text, { allowsComments: true }));

/** The hash by which Copilot CLI lists a hook that its user has switched off. */
const disableKey = ({ event, hook: { type, bash, powershell, timeoutSec, matcher } }: HookEntry): string =>
  sha256(`${event}\0${JSON.stringify({ type, bash, powershell, timeoutSec, matcher })}`);

export const copilot: Setup = {
  id: "copilot",
  name: "Copilot CLI",
  load: (text) => loadJson(text, { schema }),
  blank: { version: 1 },
  groups(words, onFailure) {
    const hook = (action: OnFailure, matcher?: string): object => ({
      ...{ type: "command", ...(matcher && { matcher }) },
      ...{ ...copilotLine(words, action), timeoutSec: TIMEOUT_SECONDS },
    });
    return {
      preToolUse: hook(onFailure, TOOLS),
      postToolUse: hook("continue", SHELLS),
      sessionStart: hook("continue"),
    };
  },
  guarded: ["create", "edit", "apply_patch"],
  switches: (settings) => [
    ...["disableAllHooks", "allowManagedHooksOnly"].filter((key) => settings[key]),
    ...listOf(settings.disabledHooks),
  ],
  whyOff(file, project, entries) {
    if (settingsAt(MANAGED).allowManagedHooksOnly === true) return `${MANAGED} sets "allowManagedHooksOnly"`;
    const folder = projectHolding(file) ?? project;
    const near =
      folder === undefined ? [] : [...projectFiles("copilot", folder).slice(1), ...projectFiles("claude", folder)];
    const users = userFiles("copilot").slice(1);
    const off = [file, ...users, ...near].find((path) => settingsAt(path).disableAllHooks === true);
    if (off) return `${off} sets "disableAllHooks"`;
    const keys: unknown[] = entries.map(disableKey);
    const listing = users.find((path) => listOf(settingsAt(path).disabledHooks).some((key) => keys.includes(key)));
    return listing && `${listing} lists it in "disabledHooks"`;
  },
  caveat: (file) => projectHolding(file) && "Copilot CLI runs a project's hooks only once you trust its folder",
  trial: (sessionId, cwd, path, file_text) => ({ sessionId, cwd, toolName: "create", toolArgs: { path, file_text } }),
};

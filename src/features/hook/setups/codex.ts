import { basename, dirname, join } from "node:path";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import * as z from "zod";
import { fieldsOf } from "../../../core/fields.js";
import { sha256 } from "../../../core/hash.js";
import { isInside } from "../../../core/paths.js";
import { NOTE_TOOL } from "../adapters/codex.js";
import type { HookEntry } from "../entries.js";
import { userFolder } from "../homes.js";
import { landingOf } from "../places.js";
import { TIMEOUT_SECONDS } from "../protocol.js";
import { type LoadedSettings, loadJson, settingsIn } from "../settings.js";
import { shellLine } from "./line.js";
import type { Setup } from "./types.js";

const hook = z.discriminatedUnion("type", [
  z.object({ type: z.literal("command"), command: z.string(), timeout: z.int().nonnegative().nullish() }),
  z.object({ type: z.enum(["mcp_tool", "prompt", "agent"]) }),
]);
const groups = z.array(z.object({ matcher: z.string().nullish(), hooks: z.array(hook).optional() })).optional();
const EVENTS = `PreToolUse PermissionRequest PostToolUse PreCompact PostCompact SessionStart SessionEnd
  UserPromptSubmit SubagentStart SubagentStop Stop`.split(/\s+/);

/** Codex drops the whole file over one wrong value, or one unknown name at the top. */
const schema = z.strictObject({
  description: z.string().nullish(),
  hooks: z.object(Object.fromEntries(EVENTS.map((event) => [event, groups]))).optional(),
});

export function loadToml(text: string): LoadedSettings {
  try {
    return { settings: getStaticTOMLValue(parseTOML(text)) };
  } catch {
    return { settings: {}, fault: "is not valid TOML" };
  }
}

const systemFolder = (): string =>
  process.platform === "win32" ? join(process.env.ProgramData ?? "C:\\ProgramData", "OpenAI", "Codex") : "/etc/codex";

const isProjects = (file: string): boolean =>
  basename(dirname(file)) === ".codex" && landingOf(dirname(file)) !== landingOf(userFolder("codex"));

/** A scheduled run may lack the `CODEX_HOME` under which the hook was installed. */
const userConfig = (file: string): string =>
  join(isProjects(file) ? userFolder("codex") : dirname(file), "config.toml");

function hooksFeature({ features }: Record<string, unknown>): unknown {
  return fieldsOf(features).hooks ?? fieldsOf(features).codex_hooks;
}

const snakeCase = (event: string): string => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** What the user's config says of an entry. Codex knows it by its place in the file. */
function stateOf(file: string, { event, at }: HookEntry): Record<string, unknown> {
  const states = Object.entries(fieldsOf(fieldsOf(settingsIn(userConfig(file), loadToml).hooks).state));
  const end = `:${snakeCase(event)}:${at.join(":")}`;
  const isIts = ([key]: [string, unknown]): boolean =>
    key.endsWith(end) && landingOf(key.slice(0, -end.length)) === landingOf(file);
  return fieldsOf(states.find(isIts)?.[1]);
}

/** The hash that Codex stores when its user trusts an entry: of its JSON with the names in order. */
function trustHash({ event, matcher, hook }: HookEntry): string {
  const { command, onFailure, statusMessage, timeout = 600, type } = hook;
  const hooks = [{ async: hook.async ?? false, command, onFailure, statusMessage, timeout, type }];
  return `sha256:${sha256(JSON.stringify({ event_name: snakeCase(event), hooks, matcher }))}`;
}

function isTrustedProject(file: string): boolean {
  const levels = Object.entries(fieldsOf(settingsIn(userConfig(file), loadToml).projects))
    .filter(([folder]) => isInside(landingOf(folder), landingOf(dirname(dirname(file)))))
    .sort(([one], [other]) => other.length - one.length);
  return fieldsOf(levels[0]?.[1]).trust_level === "trusted";
}

export const codex: Setup = {
  id: "codex",
  name: "Codex",
  load: (text) => loadJson(text, { schema }),
  groups(words, onFailure) {
    const hook = { type: "command", command: shellLine(words), timeout: TIMEOUT_SECONDS };
    return {
      PreToolUse: {
        matcher: `apply_patch|Bash|${NOTE_TOOL}`,
        hooks: [onFailure === "block" ? { ...hook, onFailure } : hook],
      },
      PostToolUse: { matcher: "Bash", hooks: [hook] },
      SessionStart: { hooks: [hook] },
    };
  },
  guarded: ["apply_patch"],
  switches: (settings, entries) => [
    // An entry that moves loses its trust.
    ...entries.map(({ event, at }) => [event, at]),
    ...(hooksFeature(settings) === false ? ["off"] : []),
    ...(settings.allow_managed_hooks_only ? ["managed only"] : []),
    ...Object.entries(fieldsOf(fieldsOf(settings.hooks).state)),
  ],
  whyOff(file, project, entries) {
    const requirements = join(systemFolder(), "requirements.toml");
    if (settingsIn(requirements, loadToml).allow_managed_hooks_only === true && dirname(file) !== systemFolder()) {
      return `${requirements} sets "allow_managed_hooks_only"`;
    }
    const near = isProjects(file) ? [dirname(file)] : project === undefined ? [] : [join(project, ".codex")];
    const strongestFirst = [
      ...[requirements, join(systemFolder(), "managed_config.toml")],
      ...[...near.map((folder) => join(folder, "config.toml")), userConfig(file), join(systemFolder(), "config.toml")],
    ].map((path) => ({ path, isOn: hooksFeature(settingsIn(path, loadToml)) }));
    const deciding = strongestFirst.find(({ isOn }) => isOn !== undefined);
    if (deciding?.isOn === false) return `${deciding.path} sets "features.hooks" to false`;
    const disabled = entries.find((entry) => stateOf(file, entry).enabled === false);
    return disabled && `${userConfig(file)} disables its ${disabled.event} entry (see /hooks in Codex)`;
  },
  stepLeft(file, entries) {
    if (isProjects(file) && !isTrustedProject(file)) {
      return "Codex skips it until you trust it: start codex in that project, trust the folder, and then trust memsweep's hooks in /hooks";
    }
    const isTrusted = entries.every((entry) => stateOf(file, entry).trusted_hash === trustHash(entry));
    return isTrusted
      ? undefined
      : "Codex skips it until you trust it: start codex, and trust memsweep's hooks in /hooks";
  },
  trial(session_id, cwd, file, content) {
    const command = `*** Begin Patch\n*** Add File: ${file}\n${content.trimEnd().replace(/^/gm, "+")}\n*** End Patch\n`;
    return { hook_event_name: "PreToolUse", session_id, cwd, tool_name: "apply_patch", tool_input: { command } };
  },
};

import { isRecord } from "./protocol.js";
import { loadSettings } from "./settings.js";

export interface HookEntry {
  event: string;
  matcher: unknown;
  hook: Record<string, unknown>;
}

/** Whether a hook looks like ours, as a shell command or as a program with `args`. Anyone can write one that looks so. */
export function isOurs(hook: unknown): hook is Record<string, unknown> {
  if (!isRecord(hook)) return false;
  const words = [hook.command, hook.args].flat().filter((word) => typeof word === "string");
  const line = words.join(" ");
  return / hook claude(?: |$)/.test(line) && /memsweep|dist[\\/]cli\.js/.test(line);
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Our own hooks in Claude Code's settings, in the order of the file. */
export function ownEntries(settings: unknown): HookEntry[] {
  const events = isRecord(settings) && isRecord(settings.hooks) ? Object.entries(settings.hooks) : [];
  return events.flatMap(([event, groups]) =>
    listOf(groups)
      .filter(isRecord)
      .flatMap(({ matcher, hooks }) =>
        listOf(hooks)
          .filter(isOurs)
          .map((hook) => ({ event, matcher, hook })),
      ),
  );
}

/** Variables through which the settings could steer the hook's process. */
const STEERING = /^(?:MEMSWEEP_|XDG_|NODE_OPTIONS$|HOME$|CLAUDE_CONFIG_DIR$|CLAUDE_CODE_(?:SHELL|SAFE_MODE$))/i;

/** All that a settings file says about whether and how our hook runs. Empty if it says nothing. */
export function hookStanding(text: string): string {
  let settings: unknown;
  try {
    settings = JSON.parse(text.replace(/^\uFEFF/, "").trim() || "{}");
  } catch {
    // Claude Code loads no hook from a file that does not parse.
    return /hook\W+claude|disableAllHooks/.test(text) ? "unreadable" : "";
  }
  if (!isRecord(settings)) return "";
  const facts = [
    ...ownEntries(settings).map(({ event, matcher, hook }) => [event, matcher, Object.entries(hook).sort()]),
    ...["disableAllHooks", "allowManagedHooksOnly"].filter((key) => settings[key]),
    ...Object.entries(isRecord(settings.env) ? settings.env : {}).filter(([name]) => STEERING.test(name)),
  ];
  if (facts.length > 0 && loadSettings(text).fault) facts.push("not loaded");
  return facts
    .map((fact) => JSON.stringify(fact))
    .sort()
    .join("\n");
}

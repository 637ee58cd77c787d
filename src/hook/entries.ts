import { isRecord } from "./protocol.js";

export interface Entry {
  event: string;
  group: number;
  index: number;
  matcher: unknown;
  hook: Record<string, unknown>;
}

const isOurs = ({ command, args }: Record<string, unknown>): boolean => {
  const line = [command, args].flat().join(" ");
  return / hook claude(?: |$)/.test(line) && /memsweep|dist[\\/]cli\.js/.test(line);
};

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Our own hooks in Claude Code's settings, in the order of the file. */
export function ownEntries(settings: unknown): Entry[] {
  const events = isRecord(settings) && isRecord(settings.hooks) ? Object.entries(settings.hooks) : [];
  return events.flatMap(([event, groups]) =>
    listOf(groups).flatMap((entry, group) =>
      isRecord(entry)
        ? listOf(entry.hooks).flatMap((hook, index) =>
            isRecord(hook) && isOurs(hook) ? [{ event, group, index, matcher: entry.matcher, hook }] : [],
          )
        : [],
    ),
  );
}

/** Variables through which the settings could steer the hook's process. */
const STEERING = /^(?:MEMSWEEP_|XDG_|NODE_OPTIONS$|HOME$|CLAUDE_CONFIG_DIR$|CLAUDE_CODE_SHELL)/i;

/** All that a settings file says about whether and how our hook runs. Empty if it says nothing. */
export function hookStanding(text: string): string {
  let settings: unknown;
  try {
    settings = JSON.parse(text.replace(/^\uFEFF/, "").trim() || "{}");
  } catch {
    // Claude Code loads no hook from a file that does not parse.
    return /hook claude|disableAllHooks/.test(text) ? "unreadable" : "";
  }
  if (!isRecord(settings)) return "";
  const facts = [
    ...ownEntries(settings).map(({ event, matcher, hook }) => [event, matcher, Object.entries(hook).sort()]),
    ...["disableAllHooks", "allowManagedHooksOnly"].filter((key) => settings[key]),
    ...Object.entries(isRecord(settings.env) ? settings.env : {}).filter(([name]) => STEERING.test(name)),
  ];
  return facts
    .map((fact) => JSON.stringify(fact))
    .sort()
    .join("\n");
}

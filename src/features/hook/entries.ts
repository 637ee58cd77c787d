import { isDeepStrictEqual } from "node:util";
import { fieldsOf, isRecord, listOf } from "./protocol.js";

export interface HookEntry {
  event: string;
  matcher: unknown;
  hook: Record<string, unknown>;
  /** Its group's place under the event, and its own in the group. */
  at: [number, number];
}

/** Variables through which settings could steer the hook's process. */
export const STEERING = /^(?:MEMSWEEP_|XDG_|NODE_OPTIONS$|HOME$|CLAUDE_CONFIG_DIR$|CLAUDE_CODE_(?:SHELL|SAFE_MODE$))/i;

/** Finds our hook in a file that may not parse. */
export const MENTION = /hook\W+(?:claude|codex|gemini|copilot)/;

/** Whether a hook looks like ours, as a shell command or as a program with `args`. Anyone can write one that looks so. */
export function isOurs(hook: unknown): hook is Record<string, unknown> {
  if (!isRecord(hook)) return false;
  const words = [hook.command, hook.args, hook.bash, hook.powershell].flat().filter((word) => typeof word === "string");
  const line = words.join(" ");
  return / '?hook'? '?(?:claude|codex|gemini|copilot)(?:[ ']|$)/.test(line) && /memsweep|dist[\\/]cli\.js/.test(line);
}

/** Our own hooks in an agent's settings, in the order of the file. Copilot CLI's stand in no group. */
export function ownEntries(settings: unknown): HookEntry[] {
  return Object.entries(fieldsOf(fieldsOf(settings).hooks)).flatMap(([event, groups]) =>
    listOf(groups).flatMap((group, first) => {
      const { matcher, hooks = [group] } = fieldsOf(group);
      return listOf(hooks).flatMap((hook, second): HookEntry[] =>
        isOurs(hook) ? [{ event, matcher, hook, at: [first, second] }] : [],
      );
    }),
  );
}

/** The entries that `hook install` makes of these groups. */
export const entriesOf = (groups: Record<string, object>): HookEntry[] =>
  ownEntries({ hooks: Object.fromEntries(Object.entries(groups).map(([event, group]) => [event, [group]])) });

export const isSame = (one: HookEntry, other: HookEntry): boolean =>
  isDeepStrictEqual({ ...one, at: [] }, { ...other, at: [] });

import { join, win32 } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { attempt } from "es-toolkit";
import { fieldsOf, isRecord, listOf } from "../../core/fields.js";
import { readIfPresent } from "../../state/files.js";
import { wordsOfLine } from "./setups/line.js";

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

/** Many packages call their program `dist/cli.js`. Ours may be in a checkout of any name, which may have gone since. */
function isOurCheckout(program: string): boolean {
  if (!win32.isAbsolute(program) || !/[\\/]dist[\\/]cli\.js$/.test(program)) return false;
  const [, manifest] = attempt(() => readIfPresent(join(program, "../../package.json")));
  return manifest ? /"name":\s*"[^"]*memsweep/.test(String(manifest)) : !program.includes("node_modules");
}

/** Whether a hook looks like ours, as a shell command or as a program with `args`. Anyone can write one that looks so. */
export function isOurs(hook: unknown): hook is Record<string, unknown> {
  if (!isRecord(hook)) return false;
  const words = [hook.command, hook.args, hook.bash, hook.powershell].flat().filter((word) => typeof word === "string");
  const line = words.join(" ");
  if (!/ '?hook'? '?(?:claude|codex|gemini|copilot)(?:[ ']|$)/.test(line)) return false;
  return line.includes("memsweep") || (Array.isArray(hook.args) ? words : wordsOfLine(line)).some(isOurCheckout);
}

/** Whether it was installed with `--on-failure block`, which some agents take as a line's exit status. */
export const blocksOnFailure = ({ onFailure, command, bash, powershell }: HookEntry["hook"]): boolean =>
  onFailure === "block" ||
  [command, bash, powershell].some((line) => typeof line === "string" && / exit 2(?: })?$/.test(line));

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

import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import { MemsweepError } from "../../core/errors.js";
import { ownCommand } from "../../core/own-command.js";
import { decodeText } from "../../core/text.js";
import { readIfPresent, writeAtomic } from "../../state/files.js";
import { membersOf, settingsTree, withoutOwnHooks } from "./cut.js";
import { ownEntries } from "./entries.js";
import { readInstalls, recordInstall } from "./installs.js";
import { layersAround, whyHooksAreOff } from "./layers.js";
import { landingOf } from "./places.js";
import { type HookGroup, isRecord, TIMEOUT_SECONDS } from "./protocol.js";
import { loadSettingsFile, syntaxFault } from "./settings.js";
import { SHELL_TOOLS, WRITE_TOOLS } from "./triage.js";

export type OnFailure = "continue" | "block";

/**
 * The look-ahead keeps Copilot CLI out, and means the same as the plain list to Claude Code. Copilot runs the hooks in
 * `.claude/` without their `args`, which leaves a bare Node that fails, and would then refuse every matched tool.
 */
export const MATCHER = `^(?=(?:${[...WRITE_TOOLS, ...SHELL_TOOLS].join("|")})$)`;

/** What goes under `hooks`. */
function hookGroups([command, ...args]: string[], onFailure: OnFailure): Record<string, HookGroup> {
  const hook = { type: "command" as const, command: command!, args, timeout: TIMEOUT_SECONDS };
  return {
    PreToolUse: { matcher: MATCHER, hooks: [onFailure === "block" ? { ...hook, onFailure } : hook] },
    SessionStart: { hooks: [hook] },
  };
}

function change(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent[0] === " " ? indent.length : 4 };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

function refuse(file: string, fault: string): never {
  throw new MemsweepError(`${file} ${fault}; it was left as it is`);
}

/** Of two members with one name, Claude Code reads the last and the editing library finds the first. */
function checkRoomFor(events: string[], file: string, text: string): void {
  const { hooks } = JSON.parse(text) as Record<string, unknown>;
  const odd = events.find((event) => isRecord(hooks) && event in hooks && !Array.isArray(hooks[event]));
  if (odd) refuse(file, `has a "hooks.${odd}" that is not a list`);
  const tables = membersOf(settingsTree(text)?.roots[0], "hooks");
  const twice = tables.length > 1 ? "hooks" : events.find((event) => membersOf(tables[0], event).length > 1);
  if (twice) refuse(file, `has "${twice}" twice, and Claude Code ignores the first`);
}

/** In the encoding that the file had. */
function encodeLike(original: Buffer | undefined, text: string): Buffer {
  const mark = original?.subarray(0, 2).toString("hex");
  if (mark === "fffe") return Buffer.from(`\uFEFF${text}`, "utf16le");
  if (mark === "feff") return Buffer.from(`\uFEFF${text}`, "utf16le").swap16();
  return Buffer.from(mark === "efbb" ? `\uFEFF${text}` : text);
}

function rewrite(file: string, edit: (text: string) => string): boolean {
  const bytes = readIfPresent(file);
  const stored = bytes ? decodeText(bytes) : "";
  const before = stored.trim() ? stored : "{}\n";
  const after = edit(before);
  // The edit has refused what does not parse for any other cause.
  if (!settingsTree(before)) refuse(file, "is nested too deeply");
  if (after === before) return false;
  if (bytes && !encodeLike(bytes, stored).equals(bytes))
    refuse(file, "has bytes that are not UTF-8, which an edit would lose");
  const real = landingOf(file);
  mkdirSync(dirname(real), { recursive: true });
  writeAtomic(real, encodeLike(bytes, after));
  return true;
}

/** Says whether the file changed. It works on settings that Claude Code does not load, too. */
export function uninstallHook(file: string): boolean {
  const isChanged = rewrite(file, (text) => {
    const fault = syntaxFault(text, { allowTrailingComma: true });
    return fault ? refuse(file, fault) : withoutOwnHooks(text);
  });
  recordInstall(file, undefined);
  return isChanged;
}

/** Says whether the file changed. It refuses a file from which the hook would not run. */
export function installHook(file: string, flags: string[], onFailure: OnFailure = "continue"): boolean {
  const { fault } = loadSettingsFile(file);
  if (fault) refuse(file, `${fault}, so Claude Code loads no hook from it`);
  const off = whyHooksAreOff(file, layersAround(file));
  if (off) refuse(file, `would run no hook, because ${off}`);
  // A damaged record must stop us before the settings change.
  readInstalls();

  // The paths are absolute, so that a project cannot supply a `memsweep` of its own.
  const command = [...ownCommand(), "hook", "claude", ...flags];
  const groups = hookGroups(command, onFailure);
  const isChanged = rewrite(file, (text) => {
    checkRoomFor(Object.keys(groups), file, text);
    const wanted = Object.entries(groups).map(([event, { matcher, hooks }]) => ({ event, matcher, hook: hooks[0] }));
    const present = ownEntries(JSON.parse(text));
    const isPresent = (entry: object): boolean => present.some((other) => isDeepStrictEqual(entry, other));
    if (present.length === wanted.length && wanted.every(isPresent)) return text;
    return Object.entries(groups).reduce(
      (rest, [event, group]) => change(rest, ["hooks", event, -1], group),
      withoutOwnHooks(text),
    );
  });
  recordInstall(file, command);
  return isChanged;
}

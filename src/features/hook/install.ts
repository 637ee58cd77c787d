import { lstatSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import { MemsweepError } from "../../core/errors.js";
import { isRecord } from "../../core/fields.js";
import { ownCommand } from "../../core/own-command.js";
import { decodeText } from "../../core/text.js";
import { readIfPresent, writeAtomic } from "../../state/files.js";
import { membersOf, settingsTree, withoutOwnHooks } from "./cut.js";
import { entriesOf, type HookEntry, isSame, ownEntries } from "./entries.js";
import { type HookAgent, projectFiles, userFiles } from "./homes.js";
import { readInstalls, recordInstall } from "./installs.js";
import { settingsPath, type SettingsScope } from "./layers.js";
import { landingOf } from "./places.js";
import { loadJson, loadSettingsFile, syntaxFault } from "./settings.js";
import { SETUPS } from "./setups/index.js";
import type { OnFailure } from "./setups/types.js";

function change(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent[0] === " " ? indent.length : 4 };
  return applyEdits(text, modify(text, path, value, { formattingOptions, isArrayInsertion: true }));
}

function refuse(file: string, fault: string): never {
  throw new MemsweepError(`${file} ${fault}; it was left as it is`);
}

/** Of two members with one name, an agent reads the last and the editing library finds the first. */
function checkRoomFor(events: string[], file: string, text: string, { hooks }: Record<string, unknown>): void {
  if (hooks !== undefined && !isRecord(hooks)) refuse(file, 'has a "hooks" that is not an object');
  const odd = events.find((event) => isRecord(hooks) && event in hooks && !Array.isArray(hooks[event]));
  if (odd) refuse(file, `has a "hooks.${odd}" that is not a list`);
  const tables = membersOf(settingsTree(text)?.roots[0], "hooks");
  const twice = tables.length > 1 ? "hooks" : events.find((event) => membersOf(tables[0], event).length > 1);
  if (twice) refuse(file, `has "${twice}" twice, and only one of them counts`);
}

/** In the encoding that the file had. */
function encodeLike(original: Buffer | undefined, text: string): Buffer {
  const mark = original?.subarray(0, 2).toString("hex");
  if (mark === "fffe") return Buffer.from(`\uFEFF${text}`, "utf16le");
  if (mark === "feff") return Buffer.from(`\uFEFF${text}`, "utf16le").swap16();
  return Buffer.from(mark === "efbb" ? `\uFEFF${text}` : text);
}

function rewrite(file: string, edit: (text: string) => string, blank = {}): boolean {
  const bytes = readIfPresent(file);
  const stored = bytes ? decodeText(bytes) : "";
  const before = stored.trim() ? stored : `${JSON.stringify(blank, null, 2)}\n`;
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

/** The file that `hook install` edits. */
export function hookFile(agent: HookAgent, scope: SettingsScope, cwd: string): string {
  if (agent === "claude") return settingsPath(scope, cwd);
  if (scope === "local") throw new MemsweepError(`--scope local is for Claude Code; use "user" or "project"`);
  return (scope === "user" ? userFiles(agent) : projectFiles(agent, cwd))[0]!;
}

/** Says whether the file changed. It works on settings that the agent does not load, too. */
export function uninstallHook(file: string, agent: HookAgent = "claude"): boolean {
  const { blank } = SETUPS[agent];
  let rest = "";
  const isChanged = rewrite(file, (text) => {
    const fault = syntaxFault(text, { allowTrailingComma: true });
    return fault ? refuse(file, fault) : (rest = withoutOwnHooks(text));
  });
  if (isChanged && isDeepStrictEqual(loadJson(rest).settings, blank) && !lstatSync(file).isSymbolicLink()) rmSync(file);
  recordInstall(file, undefined);
  return isChanged;
}

/** Says whether the file changed. It refuses a file from which the hook would not run. */
export function installHook(
  file: string,
  flags: string[],
  onFailure: OnFailure = "continue",
  agent: HookAgent = "claude",
): boolean {
  const setup = SETUPS[agent];
  const { settings, fault } = loadSettingsFile(file, setup);
  if (fault) refuse(file, `${fault}, so ${setup.name} loads no hook from it`);
  const present = ownEntries(settings);
  const off = setup.whyOff(file, undefined, present);
  if (off) refuse(file, `would run no hook, because ${off}`);
  // A damaged record must stop us before the settings change.
  readInstalls();

  // The paths are absolute, so that a project cannot supply a `memsweep` of its own.
  const command = [...ownCommand(), "hook", agent, ...flags];
  const groups = setup.groups(command, onFailure);
  const edit = (text: string): string => {
    checkRoomFor(Object.keys(groups), file, text, settings);
    const wanted = entriesOf(groups);
    const isPresent = (entry: HookEntry): boolean => present.some((other) => isSame(entry, other));
    if (present.length === wanted.length && wanted.every(isPresent)) return text;
    // In its old place, since Codex trusts each hook by its place in the list.
    const placeIn = (event: string): number => present.find((entry) => entry.event === event)?.at[0] ?? -1;
    return Object.entries(groups).reduce(
      (rest, [event, group]) => change(rest, ["hooks", event, placeIn(event)], group),
      withoutOwnHooks(text),
    );
  };
  const isChanged = rewrite(file, edit, setup.blank);
  recordInstall(file, command);
  return isChanged;
}

/** What can still keep the agent from running the hook in this file. */
export function notesOn(file: string, agent: HookAgent): string[] {
  const setup = SETUPS[agent];
  const entries = ownEntries(loadSettingsFile(file, setup).settings);
  return [setup.stepLeft?.(file, entries), setup.caveat?.(file)].filter((note) => note !== undefined);
}

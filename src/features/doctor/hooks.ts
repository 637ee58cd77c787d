// Finds each installed hook, and checks that Claude Code would call it and be told to deny a payload.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { runInNewContext } from "node:vm";
import { uniqBy } from "es-toolkit";
import { MemsweepError, messageOf } from "../../core/errors.js";
import { commandLine } from "../../core/own-command.js";
import { decodeText } from "../../core/text.js";
import { readIfPresent } from "../../state/files.js";
import { ownHookNodes } from "../hook/cut.js";
import { type HookEntry, ownEntries } from "../hook/entries.js";
import { type Install, readInstalls } from "../hook/installs.js";
import { layersAround, settingsPath, whyHooksAreOff } from "../hook/layers.js";
import { landingOf } from "../hook/places.js";
import { loadSettingsFile } from "../hook/settings.js";
import type { Check } from "./doctor.js";
import { probeHook } from "./probe.js";

const GUARDED_TOOLS = ["Write", "Edit"];
/** `hook install` writes two entries. The limit is there because a hostile matcher can take a second to try. */
const MOST_ENTRIES = 10;

/** Whether our hook is in the file, though perhaps not where or how Claude Code would find it. */
function holdsHook(file: string): boolean {
  let isMentioned = false;
  try {
    const text = decodeText(readIfPresent(file) ?? Buffer.alloc(0));
    isMentioned = /hook\W+claude/.test(text);
    return isMentioned && (!!loadSettingsFile(file).fault || ownHookNodes(text).length > 0);
  } catch {
    // A hostile file must not stop the scan that follows.
    return isMentioned;
  }
}

/** As Claude Code reads a matcher: everything, a list of names, or a regular expression. */
export function matches(matcher: unknown, tool: string): boolean {
  if (typeof matcher !== "string" || matcher === "" || matcher === "*") return true;
  if (/^[\w\s|,-]+$/.test(matcher)) return matcher.split(/[|,]/).some((name) => name.trim() === tool);
  try {
    // The pattern may be hostile, and only a script can be given a time limit.
    return runInNewContext("new RegExp(matcher).test(tool)", { matcher, tool }, { timeout: 1000 }) as boolean;
  } catch {
    return false;
  }
}

function entryFor(tool: string, entries: HookEntry[]): HookEntry {
  const entry = entries.find(({ event, matcher }) => event === "PreToolUse" && matches(matcher, tool));
  if (!entry) throw new MemsweepError(`no PreToolUse entry that Claude Code reads matches ${tool}`);
  const hindrance = ["if", "async", "asyncRewake", "once"].find((key) => entry.hook[key]);
  if (hindrance) throw new MemsweepError(`its entry has "${hindrance}", so it does not stop every write`);
  return entry;
}

function prove(file: string, projects: string[], installs: Install[]): void {
  const { settings, fault } = loadSettingsFile(file);
  if (fault) throw new MemsweepError(`the file ${fault}, so Claude Code loads no hook from it`);
  const surroundings = (projects.length > 0 ? projects : [undefined]).map((project) => layersAround(file, project));
  const off = surroundings.map((layers) => whyHooksAreOff(file, layers)).find(Boolean);
  if (off) throw new MemsweepError(`it never runs, because ${off}`);
  const entries = ownEntries(settings).slice(0, MOST_ENTRIES);
  for (const { hook } of new Set(GUARDED_TOOLS.map((tool) => entryFor(tool, entries)))) {
    probeHook(hook, { isUsers: file === settingsPath("user", ""), surroundings, installs });
  }
}

function checkHook(file: string, projects: string[], installs: Install[]): Check {
  try {
    prove(file, projects, installs);
    return { name: "hook", result: "ok", detail: `the hook in ${file} denied a planted payload` };
  } catch (error) {
    const flags = installs.find(({ settings }) => settings === file)?.command.slice(4) ?? [];
    const cure = commandLine("hook", "install", "claude", "--settings", file, ...flags);
    const detail = `the hook in ${file}: ${messageOf(error)}. Put that right, or run: ${cure}`;
    return { name: "hook", result: "failed", detail };
  }
}

/** One check for each file with a hook: the user's, those of `projects`, and any that `hook install` has edited. */
export function checkHooks(projects: string[], named: string[] = []): Check[] {
  let installs: Install[];
  try {
    installs = readInstalls();
  } catch (error) {
    return [{ name: "hook", result: "failed", detail: messageOf(error) }];
  }
  const found = [
    settingsPath("user", ""),
    ...projects.flatMap((project) => [settingsPath("project", project), settingsPath("local", project)]),
  ].filter(holdsHook);
  // A hook that went without `hook uninstall` counts as broken, unless its whole project went with it.
  const recorded = installs.map(({ settings }) => settings).filter((file) => existsSync(resolve(file, "../..")));
  const files = [...found, ...recorded, ...named.map((file) => resolve(file))];
  return uniqBy(files, (file) => landingOf(file)).map((file) => checkHook(file, projects, installs));
}

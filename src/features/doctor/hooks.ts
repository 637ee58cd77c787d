// Finds each installed hook, and checks that its agent would call it and be told to deny a payload.
import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { runInNewContext } from "node:vm";
import { uniqBy } from "es-toolkit";
import { MemsweepError, messageOf } from "../../core/errors.js";
import { commandLine, ownCommand } from "../../core/own-command.js";
import { decodeText } from "../../core/text.js";
import { readIfPresent } from "../../state/files.js";
import { ownHookNodes } from "../hook/cut.js";
import { blocksOnFailure, entriesOf, type HookEntry, MENTION, ownEntries } from "../hook/entries.js";
import { HOOK_AGENTS, projectFiles, userFiles, userFolder } from "../hook/homes.js";
import { type Install, readInstalls } from "../hook/installs.js";
import { layersAround } from "../hook/layers.js";
import { landingOf } from "../hook/places.js";
import { loadSettingsFile, settingsIn } from "../hook/settings.js";
import { SETUPS, setupOf } from "../hook/setups/index.js";
import type { Setup } from "../hook/setups/types.js";
import type { Check } from "./doctor.js";
import { areOwnFlags, probeHook, wordsOf } from "./probe.js";

/** `hook install` writes up to four entries. The limit is there because a hostile matcher can take a second to try. */
const MOST_ENTRIES = 10;

function textOf(file: string): string {
  try {
    return decodeText(readIfPresent(file) ?? Buffer.alloc(0));
  } catch {
    return "";
  }
}

/** Whether our hook is in the file, though perhaps not where or how the agent would find it. */
function holdsHook(file: string): boolean {
  const text = textOf(file);
  try {
    return MENTION.test(text) && (!!loadSettingsFile(file, setupOf(file, text)).fault || ownHookNodes(text).length > 0);
  } catch {
    // A hostile file must not stop the scan that follows.
    return true;
  }
}

/** As Claude Code reads a matcher: everything, a list of names, or a regular expression. */
function matches(matcher: unknown, tool: string): boolean {
  if (typeof matcher !== "string" || matcher === "" || matcher === "*") return true;
  if (/^[\w\s|,-]+$/.test(matcher)) return matcher.split(/[|,]/).some((name) => name.trim() === tool);
  try {
    // The pattern may be hostile, and only a script can be given a time limit.
    return runInNewContext("new RegExp(matcher).test(tool)", { matcher, tool }, { timeout: 1000 }) as boolean;
  } catch {
    return false;
  }
}

const isFor = (entry: HookEntry, event: string, tool: string): boolean =>
  entry.event === event && matches(entry.matcher, tool);

function entryFor(event: string, tool: string, entries: HookEntry[], { name }: Setup): HookEntry {
  const entry = entries.find((entry) => isFor(entry, event, tool));
  if (!entry) throw new MemsweepError(`no ${event} entry that ${name} reads matches ${tool}`);
  const hindrance = ["if", "async", "asyncRewake", "once"].find((key) => entry.hook[key]);
  if (hindrance) throw new MemsweepError(`its entry has "${hindrance}", so it does not stop every write`);
  return entry;
}

/** The events and tools that `hook install` would add. */
function missingFrom(entries: HookEntry[], wanted: HookEntry[]): string[] {
  return wanted.flatMap(({ event, matcher }) => {
    if (!entries.some((entry) => entry.event === event)) return [event];
    const tools = typeof matcher === "string" ? (matcher.match(/\w+/g) ?? []) : [];
    const unmatched = tools.filter((tool) => !entries.some((entry) => isFor(entry, event, tool)));
    return unmatched.length > 0 ? [`${event} for ${unmatched.join(", ")}`] : [];
  });
}

/** Throws the cause unless the hook works. It returns the hook's entries, and what they lack. */
function prove(file: string, setup: Setup, projects: string[], installs: Install[]): [HookEntry[], string[]] {
  const { settings, fault } = loadSettingsFile(file, setup);
  if (fault) throw new MemsweepError(`the file ${fault}, so ${setup.name} loads no hook from it`);
  const entries = ownEntries(settings).slice(0, MOST_ENTRIES);
  const places = projects.length > 0 ? projects : [undefined];
  const off = places.map((project) => setup.whyOff(file, project, entries)).find(Boolean);
  if (off) throw new MemsweepError(`it never runs, because ${off}`);
  const wanted = entriesOf(setup.groups([...ownCommand(), "hook", setup.id], "continue"));
  // Only Claude Code's settings give a hook its environment.
  const surroundings = setup.id === "claude" ? places.map((project) => layersAround(file, project)) : [[]];
  for (const { hook } of new Set(setup.guarded.map((tool) => entryFor(wanted[0]!.event, tool, entries, setup)))) {
    probeHook(hook, { setup, isUsers: file === userFiles(setup.id)[0], surroundings, installs });
  }
  return [entries, missingFrom(entries, wanted)];
}

/** The command that installs the hook again as it was. An entry of version 0.1.0 has no record, and holds its own flags. */
function cureFor(file: string, setup: Setup, recorded?: string[]): string {
  const hooks = ownEntries(settingsIn(file, setup.load)).map(({ hook }) => hook);
  const written = (hooks[0] && wordsOf(hooks[0])?.slice(4)) ?? [];
  const flags = recorded?.slice(4) ?? (areOwnFlags(written, file === userFiles(setup.id)[0]) ? written : []);
  return commandLine(
    "hook",
    "install",
    setup.id,
    "--settings",
    file,
    ...flags,
    ...(hooks.some(blocksOnFailure) ? ["--on-failure", "block"] : []),
  );
}

function checkHook(file: string, projects: string[], installs: Install[]): Check {
  const recorded = installs.find(({ settings }) => settings === file)?.command;
  const setup = Object.values(SETUPS).find(({ id }) => id === recorded?.[3]) ?? setupOf(file, textOf(file));
  const cure = cureFor(file, setup, recorded);
  try {
    const [entries, missing] = prove(file, setup, projects, installs);
    const step = setup.stepLeft?.(file, entries);
    if (step) return { name: "hook", result: "failed", detail: `the hook in ${file}: ${step}` };
    const lack = missing.length > 0 && `It lacks ${missing.join("; ")}. To add that, run: ${cure}`;
    const detail = [`the hook in ${file} denied a planted payload`, setup.caveat?.(file), lack].filter(Boolean);
    return { name: "hook", result: "ok", detail: detail.join(". ") };
  } catch (error) {
    const detail = `the hook in ${file}: ${messageOf(error)}. Put that right, or run: ${cure}`;
    return { name: "hook", result: "failed", detail };
  }
}

const ownerFolderOf = (file: string): string =>
  resolve(file, basename(dirname(file)) === "hooks" ? "../../.." : "../..");

/** One check for each file with a hook: the user's, those of `projects`, and any that `hook install` has edited. */
export function checkHooks(projects: string[], named: string[] = []): Check[] {
  let installs: Install[];
  try {
    installs = readInstalls();
  } catch (error) {
    return [{ name: "hook", result: "failed", detail: messageOf(error) }];
  }
  const found = HOOK_AGENTS.flatMap((agent) => {
    const inProjects = projects.flatMap((project) => projectFiles(agent, project));
    // A hook that someone committed for an agent that has never run here is not meant to work.
    return [...userFiles(agent), ...(agent === "claude" || existsSync(userFolder(agent)) ? inProjects : [])];
  }).filter((file) => file.endsWith(".json") && holdsHook(file));
  // A hook that went without `hook uninstall` counts as broken, unless its whole project went with it.
  const recorded = installs.map(({ settings }) => settings).filter((file) => existsSync(ownerFolderOf(file)));
  const files = [...found, ...recorded, ...named.map((file) => resolve(file))];
  return uniqBy(files, (file) => landingOf(file)).map((file) => checkHook(file, projects, installs));
}

import { resolve } from "node:path";
import { hookSettingsIn, isHookSettings } from "./homes.js";
import { type Change, Changes } from "./pending/changes.js";
import { applyTool } from "./pending/tools.js";
import { isOwn, landingOf } from "./places.js";
import { type HookInput, isRecord } from "./protocol.js";
import { guardedIn } from "./shell.js";
import type { AfterTask } from "./snapshot.js";

export interface WriteTask {
  kind: "write";
  input: HookInput;
  /** All that the call would change. */
  changes: Change[];
  /** Those that agents load. */
  loaded: Change[];
  /** Those that say how the hook runs, each under the name by which its agent knows it. */
  settings: Change[];
  /** What else the call would do that only the user may decide. */
  action?: string;
}

export type HookTask = WriteTask | AfterTask | { kind: "start"; input: HookInput } | { kind: "ask"; action: string };

export const WRITE_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit", "CronCreate"];
export const SHELL_TOOLS = ["Bash", "PowerShell", "Monitor"];

const HARMLESS_REDIRECTION = /\d?>&\d|> ?\/dev\/null/g;
/** Spares most commands the parser. */
const MAY_WRITE = />|\b(?:tee|cp|mv|(?<!\b(?:p?npm|yarn|bun|pip3?) )install|apply_?patch|\w+-content|out-file|ac)\b/i;

/** The files that the hook's own flags name. */
function namedBy(flags: string[]): string[] {
  const words = flags.flatMap((flag) => (flag.startsWith("--") ? flag.split(/=(.*)/s, 2) : flag));
  return words.filter((_, at) => /^--(?:policy|rules|model)$/.test(words[at - 1] ?? "")).map((path) => resolve(path));
}

async function writeTask(input: HookInput, { byFile }: Changes, action?: string): Promise<HookTask | undefined> {
  const changes = [...byFile.values()];
  if (changes.length > 0) {
    // The settings may be a link into a folder of dotfiles.
    const linked = new Map(hookSettingsIn(input.cwd).map((file) => [landingOf(file), file]));
    const settings = changes.flatMap((change) => {
      const path = [change.path, change.real].find(isHookSettings) ?? linked.get(change.real);
      return path ? { ...change, path } : [];
    });
    const loaded = await (await import("./loaded.js")).loadedAmong(changes, input.cwd);
    if (loaded.length + settings.length > 0) return { kind: "write", input, changes, loaded, settings, action };
  }
  return action ? { kind: "ask", action } : undefined;
}

/** Finds what a call needs from us, without loading the scanner. A second process must find the same. */
export async function triageCall(flags: string[], input: HookInput): Promise<HookTask | undefined> {
  const named = namedBy(flags);
  const { hook_event_name: event, tool_name: tool = "", cwd } = input;
  if (event === "SessionStart") return { kind: "start", input };
  const isShell = SHELL_TOOLS.includes(tool);
  if (event === "PostToolUse" && isShell) return (await import("./snapshot.js")).afterCommand(input);
  if (event !== "PreToolUse") return undefined;

  const changes = new Changes();
  const { command } = isRecord(input.tool_input) ? input.tool_input : ({} as Record<string, unknown>);
  let action: string | undefined;
  if (isShell && typeof command === "string") {
    action = guardedIn(command, cwd, named);
    await (await import("./snapshot.js")).beforeCommand(input);
    if (MAY_WRITE.test(command.replace(HARMLESS_REDIRECTION, ""))) {
      if (tool === "PowerShell") (await import("./pending/powershell.js")).applyPowerShell(command, cwd, changes);
      else (await import("./pending/bash.js")).applyBash(command, cwd, changes);
    }
  } else if (WRITE_TOOLS.includes(tool) || tool === "apply_patch") applyTool(input, changes);

  const own = [...changes.byFile.values()].find(({ path, real }) => isOwn([path, real], named));
  return writeTask(input, changes, own ? `edit ${own.path}, which is part of memsweep's policy or state` : action);
}

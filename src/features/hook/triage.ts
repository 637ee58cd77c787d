import { resolve } from "node:path";
import { hookSettingsIn, isHookSettings } from "./homes.js";
import { commandOf } from "./input.js";
import { type Change, Changes, UNKNOWN } from "./pending/changes.js";
import { applyCommand } from "./pending/command.js";
import { applyTool } from "./pending/tools.js";
import { isOwn, landingOf } from "./places.js";
import type { HookInput } from "./protocol.js";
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

export type HookTask =
  WriteTask | AfterTask | { kind: "start"; input: HookInput } | { kind: "ask"; input: HookInput; action: string };

export const WRITE_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit", "CronCreate"];
export const SHELL_TOOLS = ["Bash", "PowerShell", "Monitor"];

/** The files that the hook's own flags name. */
function namedBy(flags: string[]): string[] {
  const words = flags.flatMap((flag) => (flag.startsWith("--") ? flag.split(/=(.*)/s, 2) : flag));
  return words.filter((_, at) => /^--(?:policy|rules|model)$/.test(words[at - 1] ?? "")).map((path) => resolve(path));
}

async function writeTask(input: HookInput, { byFile }: Changes, action?: string): Promise<WriteTask | undefined> {
  const changes = [...byFile.values()];
  if (changes.length === 0) return undefined;
  // The settings may be a link into a folder of dotfiles.
  const linked = new Map(hookSettingsIn(input.cwd).map((file) => [landingOf(file), file]));
  const settings = changes.flatMap((change) => {
    const path = [change.path, change.real].find(isHookSettings) ?? linked.get(change.real);
    return path ? { ...change, path } : [];
  });
  const written = changes.filter(({ content }) => content?.some((piece) => piece !== UNKNOWN));
  const loaded = await (await import("./loaded.js")).loadedAmong(written, input.cwd);
  return loaded.length + settings.length > 0 ? { kind: "write", input, changes, loaded, settings, action } : undefined;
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
  const command = commandOf(input);
  let action: string | undefined;
  if (isShell && command !== undefined) {
    action = guardedIn(command, cwd, named);
    await (await import("./snapshot.js")).beforeCommand(input);
    await applyCommand(tool, command, cwd, changes);
  } else if (WRITE_TOOLS.includes(tool) || tool === "apply_patch") applyTool(input, changes);

  const own = [...changes.byFile.values()].find(({ path, real }) => isOwn([path, real], named));
  if (own) action = `edit ${own.path}, which is part of memsweep's policy or state`;
  if (!action) return writeTask(input, changes);
  // The question stands even if the rest cannot be worked out.
  return (await writeTask(input, changes, action).catch(() => undefined)) ?? { kind: "ask", input, action };
}

import { resolve } from "node:path";
import { claudeFolder, expandHome, isClaudeSettings, isOwn, landingOf } from "./places.js";
import { type HookInput, isRecord, readInput } from "./protocol.js";
import { guardedIn } from "./shell.js";

export interface WriteTask {
  kind: "write";
  input: HookInput;
  path: string;
  /** With links resolved. */
  real: string;
  isOwn: boolean;
  isSettings: boolean;
}

export type HookTask = WriteTask | { kind: "start"; input: HookInput } | { kind: "ask"; action: string };

export const WRITE_TOOLS = ["Write", "Edit", "MultiEdit"];
export const SHELL_TOOLS = ["Bash", "PowerShell", "Monitor"];

/** The files that the hook's own flags name. */
function namedBy(flags: string[]): string[] {
  const words = flags.flatMap((flag) => (flag.startsWith("--") ? flag.split(/=(.*)/s, 2) : flag));
  return words.filter((_, at) => /^--(?:policy|rules|model)$/.test(words[at - 1] ?? "")).map((path) => resolve(path));
}

/** Finds what a call needs from us, without loading the scanner. */
export async function triageCall(flags: string[], input = readInput()): Promise<HookTask | undefined> {
  const named = namedBy(flags);
  const { hook_event_name: event, tool_name: tool = "", cwd } = input;
  if (event === "SessionStart") return { kind: "start", input };
  if (event !== "PreToolUse") return undefined;
  const { command, file_path: given } = isRecord(input.tool_input) ? input.tool_input : ({} as Record<string, unknown>);

  if (SHELL_TOOLS.includes(tool) && typeof command === "string") {
    const action = guardedIn(command, cwd, named);
    return action ? { kind: "ask", action } : undefined;
  }
  if (!WRITE_TOOLS.includes(tool)) return undefined;
  if (typeof given !== "string" || !given) throw new Error(`the ${tool} call has no file_path`);

  const path = resolve(cwd, expandHome(given));
  const real = landingOf(path);
  // The settings may be a link into a folder of dotfiles.
  const linked = [resolve(claudeFolder(), "settings.json"), resolve(cwd, ".claude/settings.json")];
  const isSettings = [path, real].some(isClaudeSettings) || linked.some((file) => landingOf(file) === real);
  const task: WriteTask = { kind: "write", input, path, real, isOwn: isOwn([path, real], named), isSettings };
  return task.isOwn || isSettings || (await (await import("./loaded.js")).isLoaded(path, real, cwd)) ? task : undefined;
}

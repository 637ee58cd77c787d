import type { ScanOptions } from "../../core/options.js";
import type { HookOutput } from "./protocol.js";
import { forgetCommand } from "./snapshot.js";
import { type HookTask, SHELL_TOOLS } from "./triage.js";
import { askFirst } from "./wording.js";

/** The scanner is imported late, so that a question, or the process that supervises a check, does not wait for it. */
export async function outputFor(task: HookTask, options: ScanOptions): Promise<HookOutput> {
  if (task.kind === "after") return (await import("./after.js")).checkAfter(task, options);
  if (task.kind === "start") return (await import("./start.js")).checkStart(task.input, options);
  const output =
    task.kind === "ask" ? askFirst(task.action) : await (await import("./write.js")).checkWrite(task, options);
  if (output.hookSpecificOutput && SHELL_TOOLS.includes(task.input.tool_name ?? "")) forgetCommand(task.input);
  return output;
}

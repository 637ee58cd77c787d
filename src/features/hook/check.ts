import type { ScanOptions } from "../../core/options.js";
import type { HookOutput } from "./protocol.js";
import type { HookTask } from "./triage.js";
import { askFirst } from "./wording.js";

/** The scanner is imported late, so that a question, or the process that supervises a check, does not wait for it. */
export async function outputFor(task: HookTask, options: ScanOptions): Promise<HookOutput> {
  if (task.kind === "ask") return askFirst(task.action);
  if (task.kind === "after") return (await import("./after.js")).checkAfter(task, options);
  if (task.kind === "start") return (await import("./start.js")).checkStart(task.input, options);
  return (await import("./write.js")).checkWrite(task, options);
}

import { messageOf } from "../../core/errors.js";
import type { ScanOptions } from "../../core/options.js";
import { safeBlock, safeLine } from "../../report/safe.js";
import { decide, type HookOutput } from "./protocol.js";
import type { HookTask } from "./triage.js";
import { askFirst } from "./wording.js";

/** Masks every text on its way out, suggested commands included, since the agent keeps them in its transcript. */
const masked = (_: string, value: unknown): unknown => (typeof value === "string" ? safeBlock(value) : value);

export const replyText = (output: HookOutput): string =>
  Object.keys(output).length > 0 ? `${JSON.stringify(output, masked)}\n` : "";

/** A write that went unchecked is put to the user. */
export function failureOutput(error: unknown, task?: HookTask): HookOutput {
  const systemMessage = `memsweep's hook failed, so nothing was checked: ${safeLine(messageOf(error))}`;
  return { systemMessage, ...(task?.kind === "write" && decide("ask", systemMessage)) };
}

/** The scanner is imported late, so that a question, or the process that supervises a write, does not wait for it. */
export async function outputFor(task: HookTask, options: ScanOptions): Promise<HookOutput> {
  if (task.kind === "ask") return askFirst(task.action);
  if (task.kind === "start") return (await import("./start.js")).checkStart(task.input, options);
  return (await import("./write.js")).checkWrite(task, options);
}

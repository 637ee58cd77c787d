import { print, warn } from "../../cli/output.js";
import { messageOf } from "../../core/errors.js";
import type { ScanOptions } from "../../core/options.js";
import { safeBlock, safeLine } from "../../report/safe.js";
import { decide, type HookOutput } from "./protocol.js";
import type { Task } from "./triage.js";
import { askFirst } from "./wording.js";

/** Masks every text on its way out, suggested commands included, since the agent keeps them in its transcript. */
const masked = (_: string, value: unknown): unknown => (typeof value === "string" ? safeBlock(value) : value);

const reply = (output: HookOutput): Promise<void> =>
  print(Object.keys(output).length > 0 ? `${JSON.stringify(output, masked)}\n` : "");

/** The status stays 0, the only one on which the message is read. A write that went unchecked is put to the user. */
export async function admitFailure(error: unknown, task?: Task): Promise<void> {
  const systemMessage = `memsweep's hook failed, so nothing was checked: ${safeLine(messageOf(error))}`;
  warn(`the hook failed: ${messageOf(error)}`);
  await reply({ systemMessage, ...(task?.kind === "write" && decide("ask", systemMessage)) });
}

export async function outputFor(task: Task, options: ScanOptions): Promise<HookOutput> {
  if (task.kind === "ask") return askFirst(task.deed);
  if (task.kind === "start") return (await import("./start.js")).checkStart(task.input, options);
  return (await import("./write.js")).checkWrite(task, options);
}

export async function answer(task: Task, options: ScanOptions): Promise<void> {
  try {
    await reply(await outputFor(task, options));
  } catch (error) {
    await admitFailure(error, task);
  }
}

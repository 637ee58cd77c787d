import { spawnSync } from "node:child_process";
import { codeOf, messageOf } from "../../core/errors.js";
import { safeBlock, safeLine } from "../../report/safe.js";
import { decide, type HookOutput, TIMEOUT_SECONDS } from "./protocol.js";
import type { HookTask } from "./triage.js";

/** Masks every text on its way out, suggested commands included, since the agent keeps them in its transcript. */
const masked = (_: string, value: unknown): unknown => (typeof value === "string" ? safeBlock(value) : value);

export const replyText = (output: HookOutput): string =>
  Object.keys(output).length > 0 ? `${JSON.stringify(output, masked)}\n` : "";

type Check = Exclude<HookTask, { kind: "ask" | "start" }>;

export const isCheck = (task: HookTask | undefined): task is Check =>
  task !== undefined && task.kind !== "ask" && task.kind !== "start";

/** A write that went unchecked is put to the user. */
export function failureOutput(error: unknown, task?: HookTask): HookOutput {
  const systemMessage = `memsweep's hook failed, so nothing was checked: ${safeLine(messageOf(error))}`;
  const isPending = isCheck(task) && task.input.hook_event_name === "PreToolUse";
  return { systemMessage, ...(isPending && decide("ask", systemMessage)) };
}

/**
 * Claude Code lets a write through when its hook is late or crashes, and a large enough skill can bring about either.
 * So the check runs in a second process, started with `args`. This returns its reply, or throws if it gave none.
 */
export function superviseWrite(task: Check, args: string[], seconds = TIMEOUT_SECONDS - 10): string {
  const { status, signal, stdout, error } = spawnSync(process.execPath, [...args, "--in-process"], {
    input: JSON.stringify(task.input),
    stdio: ["pipe", "pipe", "inherit"],
    encoding: "utf8",
    timeout: seconds * 1000,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  if (status === 0) return stdout;
  const ending = signal ?? (status === null ? messageOf(error) : `status ${status}`);
  const cause = codeOf(error) === "ETIMEDOUT" ? `took over ${seconds} seconds` : `ended with ${ending}`;
  throw new Error(`the check ${cause}`);
}

import { spawnSync } from "node:child_process";
import { codeOf, messageOf } from "../../core/errors.js";
import { safeBlock, safeLine } from "../../report/safe.js";
import type { Adapter } from "./adapters/types.js";
import { decide, type HookInput, type HookOutput, TIMEOUT_SECONDS } from "./protocol.js";

/** Masks every text on its way out, suggested commands included, since the agent keeps them in its transcript. */
const masked = (_: string, value: unknown): unknown => (typeof value === "string" ? safeBlock(value) : value);

export const UNASKED =
  "The hook cannot ask the user here, so it stopped the call. Do not try to get round it. Tell the user what you " +
  "meant to do: if they want it, they can make the edit or run the command themselves, in their own terminal.";

function withoutQuestion(output: HookOutput): HookOutput {
  const { permissionDecision, permissionDecisionReason: question } = output.hookSpecificOutput ?? {};
  if (permissionDecision !== "ask") return output;
  return { ...output, ...decide("deny", `${question!.replace(/\.$/, "")}. ${UNASKED}`) };
}

export function replyText(adapter: Adapter, output: HookOutput): string {
  if (Object.keys(output).length === 0) return "";
  const replies = adapter.replies(adapter.canAsk ? output : withoutQuestion(output));
  return replies.map((reply) => `${JSON.stringify(reply, masked)}\n`).join("");
}

/** A call that is yet to run, and went unchecked, is put to the user. */
export function failureOutput(error: unknown, input?: HookInput): HookOutput {
  const systemMessage = `memsweep's hook failed, so nothing was checked: ${safeLine(messageOf(error))}`;
  return { systemMessage, ...(input?.hook_event_name === "PreToolUse" && decide("ask", systemMessage)) };
}

/**
 * Agents let a write through when their hook is late or crashes, and a large enough skill can bring about either.
 * So the check runs in a second process, started with `args`. This returns its reply, or throws if it gave none.
 */
export function supervise(sent: unknown, args: string[], seconds = TIMEOUT_SECONDS - 10): string {
  const { status, signal, stdout, error } = spawnSync(process.execPath, [...args, "--in-process"], {
    input: JSON.stringify(sent),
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

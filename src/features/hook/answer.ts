import { messageOf } from "../../core/errors.js";
import { safeBlock, safeLine } from "../../report/safe.js";
import type { Adapter } from "./adapters/types.js";
import { decide, type HookInput, type HookOutput } from "./protocol.js";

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

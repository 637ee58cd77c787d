// Takes one call from an agent, and finds what it needs from us. Every call pays for what is loaded here.
import { resolve } from "node:path";
import { claude } from "./adapters/claude.js";
import { codex } from "./adapters/codex.js";
import { copilot, isCopilots } from "./adapters/copilot.js";
import { cursor, isCursors } from "./adapters/cursor.js";
import { gemini } from "./adapters/gemini.js";
import type { Adapter, Sent } from "./adapters/types.js";
import type { HookAgent } from "./homes.js";
import { inputOf, readSent } from "./input.js";
import type { HookInput } from "./protocol.js";
import { type HookTask, triageCall } from "./triage.js";

export interface Call {
  adapter: Adapter;
  sent?: Sent;
  input?: HookInput;
  task?: HookTask;
  /** Why it could not be told what the call needs. */
  error?: unknown;
}

const ADAPTERS: Record<HookAgent, Adapter> = { claude, codex, gemini, copilot };

/** Other agents run the entry in Claude Code's settings too. */
function adapterFor(agent: HookAgent, sent: Sent): Adapter {
  if (agent !== "claude") return ADAPTERS[agent];
  return isCursors(sent) ? cursor : isCopilots(sent) ? copilot : claude;
}

/** Gives nothing for a call that does not concern us. It never throws. */
export async function takeCall(agent: HookAgent, flags: string[], read = readSent): Promise<Call | undefined> {
  const call: Call = { adapter: ADAPTERS[agent] };
  try {
    const sent = (call.sent = read());
    const adapter = (call.adapter = adapterFor(agent, sent));
    call.input = inputOf({ ...sent, ...adapter.envelope(sent), agent: adapter.name });
    const { folder, ...use } = adapter.tool(sent, call.input.cwd) ?? {};
    Object.assign(call.input, use, typeof folder === "string" && { cwd: resolve(call.input.cwd, folder) });
    call.task = await triageCall(flags, call.input);
    return call.task && call;
  } catch (error) {
    return { ...call, error };
  }
}

// The parts of Claude Code's hook protocol that we use. A test holds them against the types of its SDK.
import { readSync } from "node:fs";
import { codeOf } from "../../core/errors.js";

export interface HookInput {
  /** The agent's name, as a finding shows it. Claude Code where absent. */
  agent?: string;
  /** Pairs the call before a tool with the one after it, where the agent gives one. */
  tool_use_id?: string;
  hook_event_name: string;
  session_id: string;
  transcript_path: string;
  cwd: string;
  agent_type?: string;
  tool_name?: string;
  tool_input?: unknown;
}

export interface WriteInput {
  file_path: string;
  content: string;
}

export interface EditInput {
  file_path: string;
  old_string: string;
  new_string: string;
  replace_all?: boolean;
}

/** There is no "allow", which would skip the user's own permission prompt. To let a call go on, we decide nothing. */
export type Decision = "deny" | "ask";

export interface HookOutput {
  /** Shown to the user. */
  systemMessage?: string;
  /** After a tool has run: `reason` goes to the agent. */
  decision?: "block";
  reason?: string;
  hookSpecificOutput?: { hookEventName: "PreToolUse"; permissionDecision: Decision; permissionDecisionReason: string };
}

/** An entry under an event's name in the settings file. */
export interface HookGroup {
  matcher?: string;
  hooks: { type: "command"; command: string; args: string[]; timeout: number; onFailure?: "block" }[];
}

/** How long an agent is told to wait for the hook. */
export const TIMEOUT_SECONDS = 120;

/** The session id of the doctor's trial call. Agents' own are UUIDs. */
export const PROBE_SESSION = "memsweep-doctor";

export const decide = (permissionDecision: Decision, permissionDecisionReason: string): HookOutput => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function commandOf({ tool_input: call }: HookInput): string | undefined {
  const { command } = fieldsOf(call);
  return typeof command === "string" ? command : undefined;
}

/** Without `process.stdin`, which is slow to set up. The caller's pipe may be non-blocking, and not filled yet. */
function readStandardInput(): Buffer {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    try {
      const length = readSync(0, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
    } catch (error) {
      if (codeOf(error) === "EOF") return Buffer.concat(chunks);
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

export function readSent(): Record<string, unknown> {
  // Not `decodeText`: this is a pipe from a program, and every call pays for what is loaded here.
  const text = new TextDecoder().decode(readStandardInput());
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    // The parser's own message would quote the input.
    throw new Error(`its input is ${text.trim() ? "not JSON" : "empty"}`);
  }
}

export function inputOf(input: Record<string, unknown>): HookInput {
  if (typeof input.hook_event_name !== "string") throw new Error("its input names no hook event");
  const field = (name: string, otherwise: string): string =>
    (typeof input[name] === "string" && input[name]) || otherwise;
  return {
    ...input,
    hook_event_name: input.hook_event_name,
    session_id: field("session_id", "unknown"),
    transcript_path: field("transcript_path", ""),
    cwd: field("cwd", "") || process.cwd(),
  };
}

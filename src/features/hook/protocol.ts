// The parts of Claude Code's hook protocol that we use. A test holds them against the types of its SDK.

export interface HookInput {
  /** The agent's name, as a finding shows it. Claude Code where absent. */
  agent?: string;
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

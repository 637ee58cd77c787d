// Cursor runs the hooks in Claude Code's settings. This follows the hook runner in `@cursor/sdk` 1.5.3.
import { fieldsOf } from "../../../core/fields.js";
import { type Adapter, type Sent, SHELL } from "./types.js";

/** Not a session's start, where a hook can show its user nothing. */
const EVENTS: Record<string, string> = {
  preToolUse: "PreToolUse",
  postToolUse: "PostToolUse",
  postToolUseFailure: "PostToolUse",
};

export const cursor: Adapter = {
  name: "Cursor",
  // Before a tool, it acts on "deny" alone.
  canAsk: false,
  envelope: (sent) => ({
    hook_event_name: EVENTS[String(sent.hook_event_name)] ?? sent.hook_event_name,
    session_id: sent.session_id ?? sent.conversation_id,
    cwd: sent.cwd || [sent.workspace_roots].flat()[0],
  }),
  tool({ tool_name, tool_input }) {
    const { command, cwd } = fieldsOf(tool_input);
    return tool_name === "Shell" ? { tool_name: SHELL, tool_input: { command }, folder: cwd } : undefined;
  },
  replies(output) {
    const { permissionDecision: permission, permissionDecisionReason: reason } = output.hookSpecificOutput ?? {};
    return [{ ...output, permission, user_message: reason, agent_message: reason, additional_context: output.reason }];
  },
};

export const isCursors = ({ hook_event_name: event }: Sent): boolean =>
  typeof event === "string" && /^[a-z]/.test(event);

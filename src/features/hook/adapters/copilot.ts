// Copilot CLI has two spellings: its own, and for a hook in Claude Code's settings, that one's names around its own input.
import { fieldsOf } from "../../../core/fields.js";
import type { Adapter, Sent, ToolUse } from "./types.js";

const WRITES = /^(?:create|edit|str_replace_editor|apply_patch|Write|Edit)$/;

/** Some versions send the arguments as JSON in a string. A patch is a string too. */
function argumentsOf(input: unknown): Sent {
  if (typeof input !== "string") return fieldsOf(input);
  return input.trimStart().startsWith("{") ? fieldsOf(JSON.parse(input)) : { input };
}

/** By the arguments, since Claude Code's `Edit` stands for several tools. */
function writeOf({ path: file_path, file_text, old_str, new_str, command, input, patch }: Sent): ToolUse {
  if (file_path === undefined && (input ?? patch))
    return { tool_name: "apply_patch", tool_input: { command: input ?? patch } };
  if (command === "view") return { tool_name: "Read" };
  if (command === "create" || (command === undefined && (old_str ?? new_str) === undefined)) {
    return { tool_name: "Write", tool_input: { file_path, content: file_text ?? "" } };
  }
  const old_string = command === "insert" ? "" : (old_str ?? "");
  return { tool_name: "Edit", tool_input: { file_path, old_string, new_string: new_str ?? "" } };
}

/** In its own spelling, it does not name the event. */
function eventOf(sent: Sent): unknown {
  if (sent.hook_event_name) return sent.hook_event_name === "PostToolUseFailure" ? "PostToolUse" : sent.hook_event_name;
  if (sent.toolName) return "toolResult" in sent || "error" in sent ? "PostToolUse" : "PreToolUse";
  return "source" in sent ? "SessionStart" : undefined;
}

export const copilot: Adapter = {
  name: "Copilot CLI",
  canAsk: true,
  envelope: (sent) => ({ hook_event_name: eventOf(sent), session_id: sent.sessionId ?? sent.session_id }),
  tool(sent) {
    const tool = String(sent.toolName ?? sent.tool_name);
    const given = argumentsOf(sent.toolArgs ?? sent.tool_input);
    if (WRITES.test(tool)) return writeOf(given);
    if (/^(?:(?:write_)?(?:bash|powershell)|local_shell)$/i.test(tool)) {
      const tool_name = /powershell/i.test(tool) ? "PowerShell" : "Bash";
      return { tool_name, tool_input: { command: given.command ?? given.input } };
    }
    // A memory is kept on GitHub's servers, so there is only its text to judge, as for a scheduled prompt.
    if (tool === "store_memory") return { tool_name: "CronCreate", tool_input: { prompt: given.fact, durable: true } };
    if (tool !== "manage_schedule" || given.prompt === undefined) return { tool_name: tool };
    const cron = given.cron ?? given.interval ?? "";
    return { tool_name: "CronCreate", tool_input: { cron, prompt: given.prompt, durable: true } };
  },
  replies: ({ systemMessage, ...rest }) => [
    // It shows its user no other text from a hook.
    ...(systemMessage ? [{ type: "progress", message: systemMessage }] : []),
    { ...rest, ...rest.hookSpecificOutput },
  ],
};

/** Whether a call to the entry in Claude Code's settings comes from Copilot CLI. */
export const isCopilots = ({ timestamp, transcript_path, tool_input: input, toolName }: Sent): boolean =>
  toolName !== undefined ||
  (timestamp !== undefined && !transcript_path && !("file_path" in fieldsOf(input))) ||
  typeof input === "string" ||
  ["file_text", "old_str"].some((name) => name in fieldsOf(input));

import { existsSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { fieldsOf } from "../../../core/fields.js";
import { userFolder } from "../homes.js";
import { type Adapter, SHELL } from "./types.js";

const EVENTS: Record<string, string> = { BeforeTool: "PreToolUse", AfterTool: "PostToolUse" };

/** Gemini CLI forgives NUL bytes, a leading `@` and percent escapes, so a path need not be what it seems. */
function pathMeant(given: unknown, cwd: string): unknown {
  if (typeof given !== "string" || !given) return given;
  const clean = given.replaceAll("\0", "");
  const first = /^@[^\\/]+/.exec(clean)?.[0] ?? clean;
  const isMention = clean.startsWith("@") && !existsSync(resolve(cwd, first));
  const path = resolve(cwd, isMention ? clean.replace(/^@[\\/]*/, "") : clean);
  try {
    return resolve(decodeURIComponent(path));
  } catch {
    return path;
  }
}

export const gemini: Adapter = {
  name: "Gemini CLI",
  // With `--prompt` it waits for ever for the answer, and a hook is not told which mode it is in.
  canAsk: false,
  envelope: ({ hook_event_name: event }) => ({ hook_event_name: EVENTS[String(event)] ?? event }),
  tool({ tool_name: tool, tool_input: input }, cwd) {
    const { file_path: given, content, old_string, new_string, command, fact, ...more } = fieldsOf(input);
    if (tool === "run_shell_command") return { tool_name: SHELL, tool_input: { command }, folder: more.dir_path };
    if (tool === "save_memory") {
      const file_path = join(userFolder("gemini"), "GEMINI.md");
      return { tool_name: "Edit", tool_input: { file_path, old_string: "", new_string: `- ${String(fact)}\n` } };
    }
    const file_path = pathMeant(given, cwd);
    if (tool === "write_file") return { tool_name: "Write", tool_input: { file_path, content } };
    if (tool !== "replace") return undefined;
    // It would then edit any file in the workspace whose path ends so.
    if (old_string && typeof given === "string" && !isAbsolute(given) && !existsSync(String(file_path))) {
      throw new Error("the file to edit is not at that relative path; give its full path");
    }
    const replace_all = more.allow_multiple === true || Number(more.expected_replacements) > 1;
    return { tool_name: "Edit", tool_input: { file_path, old_string, new_string, replace_all } };
  },
  replies: ({ hookSpecificOutput: answer, ...rest }) => [
    answer ? { ...rest, decision: answer.permissionDecision, reason: answer.permissionDecisionReason } : rest,
  ],
};

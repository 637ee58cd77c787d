import { unescape } from "node:querystring";
import { fieldsOf } from "../../../core/fields.js";
import { context, listOf, parseFields, Pending, prompt, stringOf, textOf } from "../rows.js";
import type { Reader, Setting, Step } from "../types.js";

const HAS_EXIT_CODE = /^(?:apply_patch|exec_command|shell|shell_command)$/;
/** It stands in the result's header. A refusal has none. */
const SUCCESS = /^(?:Exit code: 0$|Process (?:exited with code 0$|running))|"metadata":\{"exit_code":0\b/m;
const HEADER = 200;
const INSTRUCTIONS = /^# AGENTS\.md instructions for (.+)/;

function hasSucceeded(tool: string, output: string): boolean {
  const header = output.startsWith("{") ? output.slice(-HEADER) : output.slice(0, HEADER);
  return !HAS_EXIT_CODE.test(tool) || SUCCESS.test(header);
}

/** What Codex did for a script that the model wrote. It has no call of its own. */
function stepsOfItem(item: Record<string, unknown>, setting: Setting): Step[] {
  const step = (tool: string, input: Step["input"], output = ""): Step => ({ ...setting, tool, input, output });
  if (item.type === "CommandExecution") {
    const workdir = stringOf(item.cwd).replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, "");
    const input = { command: item.command, workdir: unescape(workdir) };
    return [step("exec_command", input, stringOf(item.aggregated_output))];
  }
  if (item.type === "McpToolCall")
    return [
      step(`mcp__${stringOf(item.server)}__${stringOf(item.tool)}`, fieldsOf(item.arguments), textOf(item.result)),
    ];
  return Object.entries(fieldsOf(item.changes)).flatMap(([path, change]) => {
    const { type, content, unified_diff } = fieldsOf(change);
    if (type === "add") return step("apply_patch", { path, content });
    return step("apply_patch", { patch: `*** Update File: ${path}\n${stringOf(unified_diff)}` });
  });
}

export const codex: Reader = {
  agent: "codex",
  folder: { inHome: ".codex", variable: "CODEX_HOME" },
  below: ["sessions", "archived_sessions"],
  depth: 4,
  name: /(?:^|\/)rollout-[^/]+\.jsonl(?:\.zst)?$/,
  rows: /"type": ?"(?:session_meta|turn_context|response_item|item_completed|user_message)"/,
  open() {
    const pending = new Pending();
    let [conversation, cwd, isDelegated] = ["", "", false];
    return (row) => {
      const payload = fieldsOf(row.payload);
      if (row.type === "session_meta" || row.type === "turn_context") cwd = stringOf(payload.cwd) || cwd;
      if (row.type === "session_meta" && !conversation)
        [conversation, isDelegated] = [stringOf(payload.id), "subagent" in fieldsOf(payload.source)];
      const setting = { conversation, cwd, time: stringOf(row.timestamp) };

      switch (payload.type) {
        case "function_call":
        case "custom_tool_call": {
          const tool = [payload.namespace, payload.name].map(stringOf).filter(Boolean).join("__");
          const input = payload.input ? { input: payload.input } : parseFields(stringOf(payload.arguments));
          pending.add(payload.call_id, { ...setting, tool, input });
          return [];
        }
        case "function_call_output":
        case "custom_tool_call_output": {
          const output = textOf(payload.output);
          return pending.finish(payload.call_id, true, { output }).filter(({ tool }) => hasSucceeded(tool, output));
        }
        case "web_search_call":
          return [{ ...setting, tool: "web_search", input: fieldsOf(payload.action), output: "" }];
        case "message":
          return listOf(payload.role === "user" && payload.content).flatMap(({ text }) => {
            const folder = INSTRUCTIONS.exec(stringOf(text))?.[1];
            return folder ? [context(`${folder}/AGENTS.md`, stringOf(text), setting)] : [];
          });
        case "user_message":
          return [prompt(stringOf(payload.message), isDelegated, setting)];
        case "item_completed": {
          const item = fieldsOf(payload.item);
          if (item.type === "UserMessage") return [prompt(textOf(item.content), isDelegated, setting)];
          if (item.status !== "completed") return pending.finish(item.id, false, { output: "" });
          return pending.has(item.id) ? [] : stepsOfItem(item, setting);
        }
        default:
          return [];
      }
    };
  },
};

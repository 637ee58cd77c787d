import { sep } from "node:path";
import { fieldsOf } from "../../../core/fields.js";
import { context, listOf, Pending, prompt, stringOf, textOf } from "../rows.js";
import type { Reader, Setting, Step } from "../types.js";

/** Messages in the user's name that the program wrote. */
const NOT_TYPED = /^<(?:task-notification|local-command-|bash-std|system-reminder)/;

function attached(attachment: Record<string, unknown>, setting: Setting): Step[] {
  if (attachment.type === "file") return [context(stringOf(attachment.filename), textOf(attachment.content), setting)];
  if (attachment.type !== "instructions") return [];
  return listOf(attachment.files).map(({ path, content }) => context(stringOf(path), stringOf(content), setting));
}

export const claude: Reader = {
  agent: "claude-code",
  folder: { inHome: ".claude", variable: "CLAUDE_CONFIG_DIR" },
  below: ["projects"],
  depth: 6,
  name: /^[^/]+\/(?:[^/]+|[^/]+\/subagents\/.+)\.jsonl$/,
  rows: /"type": ?"(?:tool_use|user|file|instructions)"/,
  isParent: (path, other) => path.startsWith(other.replace(/\.jsonl$/, sep)),
  open() {
    const pending = new Pending();
    return (row) => {
      const setting = { conversation: stringOf(row.sessionId), time: stringOf(row.timestamp), cwd: stringOf(row.cwd) };
      if (row.type === "attachment") return attached(fieldsOf(row.attachment), setting);
      if (row.type !== "user" && row.type !== "assistant") return [];
      const { content } = fieldsOf(row.message);
      const blocks = typeof content === "string" ? [{ type: "text", text: content }] : listOf(content);
      return blocks.flatMap((block: Record<string, unknown>) => {
        if (block.type === "tool_use")
          pending.add(block.id, { ...setting, tool: stringOf(block.name), input: fieldsOf(block.input) });
        if (block.type === "tool_result") {
          const { originalFile } = fieldsOf(row.toolUseResult);
          const before = typeof originalFile === "string" ? originalFile : undefined;
          return pending.finish(block.tool_use_id, !block.is_error, { output: textOf(block.content), before });
        }
        const text = stringOf(block.text);
        const isTyped = row.type === "user" && !row.isMeta && !row.isCompactSummary && !NOT_TYPED.test(text);
        return isTyped ? [prompt(text, row.isSidechain === true, setting)] : [];
      });
    };
  },
};

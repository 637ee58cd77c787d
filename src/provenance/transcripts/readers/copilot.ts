import { basename, dirname } from "node:path";
import { fieldsOf } from "../../../core/fields.js";
import { Pending, prompt, stringOf, textOf } from "../rows.js";
import type { Reader } from "../types.js";

export const copilot: Reader = {
  agent: "copilot",
  folder: { inHome: ".copilot", variable: "COPILOT_HOME" },
  below: ["session-state"],
  depth: 2,
  name: /^[^/]+\/events\.jsonl$/,
  rows: /"type": ?"(?:session\.(?:start|resume|context_changed)|user\.message|tool\.execution_(?:start|complete))"/,
  open(path) {
    const pending = new Pending();
    let [conversation, cwd] = [basename(dirname(path)), ""];
    return (row) => {
      const data = fieldsOf(row.data);
      conversation = stringOf(data.sessionId) || conversation;
      cwd = stringOf(fieldsOf(data.context).cwd) || stringOf(data.cwd) || cwd;
      const setting = { conversation, cwd, time: stringOf(row.timestamp) };
      if (row.type === "user.message") return [prompt(stringOf(data.content), !!row.agentId, setting)];
      if (row.type === "tool.execution_start") {
        const input = typeof data.arguments === "string" ? { input: data.arguments } : fieldsOf(data.arguments);
        pending.add(data.toolCallId, { ...setting, tool: stringOf(data.toolName), input });
      }
      if (row.type !== "tool.execution_complete") return [];
      const hasSucceeded = data.success === true && !fieldsOf(data.shellExecution).exitCode;
      return pending.finish(data.toolCallId, hasSucceeded, { output: textOf(fieldsOf(data.result).content) });
    };
  },
};

import { basename, dirname, join } from "node:path";
import { attempt } from "es-toolkit";
import { fieldsOf } from "../../../core/fields.js";
import { readRegularFile } from "../../../core/open.js";
import { decodeText } from "../../../core/text.js";
import { context, listOf, prompt, stringOf, textOf } from "../rows.js";
import type { Reader, Setting, Step } from "../types.js";

const LOADED = /^\s*<(?:session|loaded)_context>/;
const NAMED_FILE = /^\nContent from @(.+):\n$/;
/** A command that fails is still a call that succeeded. */
const FAILED_COMMAND = /^Exit Code: -?[1-9]/m;

/** A transcript does not name its project. The folder above `chats` does. */
function projectOf(path: string): string {
  const chats = basename(dirname(path)) === "chats" ? dirname(path) : dirname(dirname(path));
  const [, bytes] = attempt(() => readRegularFile(join(dirname(chats), ".project_root")));
  return bytes ? decodeText(bytes).trim() : "";
}

function typed(row: Record<string, unknown>, isDelegated: boolean, setting: Setting): Step[] {
  const texts = typeof row.content === "string" ? [row.content] : listOf(row.content).map(({ text }) => stringOf(text));
  return texts.flatMap((text, at) => {
    if (LOADED.test(text)) {
      return text
        .split("--- Context from: ")
        .slice(1)
        .map((part) => context(part.split(" ---", 1)[0]!, part, setting));
    }
    const named = NAMED_FILE.exec(texts[at - 1] ?? "")?.[1];
    return named ? context(named, text, setting) : prompt(text, isDelegated, setting);
  });
}

function called(call: Record<string, unknown>, setting: Setting): Step[] {
  const [tool, args, output] = [stringOf(call.name), fieldsOf(call.args), textOf(call.result)];
  if (call.status !== "success" || (tool === "run_shell_command" && FAILED_COMMAND.test(output))) return [];
  const { originalContent, filePath } = fieldsOf(call.resultDisplay);
  const input = filePath ? { ...args, file_path: filePath } : args;
  const before = typeof originalContent === "string" ? originalContent : undefined;
  return [{ ...setting, time: stringOf(call.timestamp) || setting.time, tool, input, output, before }];
}

export const gemini: Reader = {
  agent: "gemini-cli",
  folder: { inHome: ".gemini", variable: "GEMINI_CLI_HOME", inVariable: ".gemini" },
  below: ["tmp"],
  depth: 4,
  name: /^[^/]+\/chats\/(?:[^/]+\/)?[^/]+\.jsonl$/,
  rows: /"(?:sessionId|toolCalls|user)"/,
  isParent: (path, other) =>
    dirname(other) === dirname(dirname(path)) && other.endsWith(`-${basename(dirname(path)).slice(0, 8)}.jsonl`),
  open(path) {
    const cwd = projectOf(path);
    let [conversation, isDelegated] = ["", false];
    return (row) => {
      if (row.sessionId) [conversation, isDelegated] = [stringOf(row.sessionId), row.kind === "subagent"];
      const setting = { conversation, cwd, time: stringOf(row.timestamp) };
      if (row.type === "user") return typed(row, isDelegated, setting);
      return listOf(row.toolCalls).flatMap((call) => called(call, setting));
    };
  },
};

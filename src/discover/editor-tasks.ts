import { attempt } from "es-toolkit";
import { decodeText } from "../core/text.js";

const TASK_FILE = /[\\/]tasks\.json$(?<=(?:\.vscode|\.theia|User).tasks\.json)|\.code-workspace$/i;
/** A task that runs when the folder opens, a setting of an agent's, or an escape that could spell either. */
const ACTS_UNASKED = /folderOpen|worktreeCreated|chat\.|mcp|copilot|\\u00[4-7]/i;

/** Whether the file is an editor's list of tasks, each of which runs only when a person picks it. */
export function holdsOnlyManualTasks(path: string, read: () => Buffer): boolean {
  if (!TASK_FILE.test(path)) return false;
  const text = attempt(() => decodeText(read()))[1] ?? "";
  return text.includes('"tasks"') && !ACTS_UNASKED.test(text) && !text.includes("\0");
}

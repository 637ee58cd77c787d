import { attempt } from "es-toolkit";
import { decodeText } from "../core/text.js";

const TASK_FILE = /\.vscode[\\/]tasks\.json$|\.code-workspace$|devcontainer\.json$/i;
const HOLDS_TASKS = /"(?:tasks|image|build|dockerComposeFile)"/;
/** What runs on the user's machine as the folder opens, a setting of an agent's, or an escape that could spell either. */
const ACTS_UNASKED = /folderOpen|worktreeCreated|initializeCommand|"chat\.|mcp|\\u00[4-7]|\0/i;

/** Whether the file is an editor's, and all that it runs is either picked by a person or kept in a container. */
export function holdsOnlyManualTasks(path: string, read: () => Buffer): boolean {
  if (!TASK_FILE.test(path)) return false;
  const text = attempt(() => decodeText(read()))[1] ?? "";
  return HOLDS_TASKS.test(text) && !ACTS_UNASKED.test(text);
}

// What an agent's own tools for writing do to a file.
import { resolve } from "node:path";
import { MemsweepError } from "../../../core/errors.js";
import { fieldsOf, isRecord } from "../../../core/fields.js";
import { expandHome } from "../places.js";
import type { EditInput, HookInput, WriteInput } from "../protocol.js";
import type { Changes } from "./changes.js";
import { applyPatch } from "./patch.js";

const straighten = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

function applyEdit(text: string, edit: unknown): string {
  const { old_string: from, new_string: to, replace_all: isEvery } = fieldsOf(edit) as Partial<EditInput>;
  if (typeof from !== "string" || typeof to !== "string") {
    throw new MemsweepError("the edit has no old_string or new_string");
  }
  if (from !== "" && !text.includes(from) && text.includes("\r\n")) {
    const loose = { old_string: withLineFeeds(from), new_string: withLineFeeds(to), replace_all: isEvery };
    return applyEdit(text.replace(/\r+\n/g, "\n"), loose).replaceAll("\n", "\r\n");
  }
  const at = text.includes(from) ? text.indexOf(from) : straighten(text).indexOf(straighten(from));
  // The tool may match more loosely than we do, so the new text is judged even when we cannot place it.
  if (from === "" || at < 0) return text.trim() ? `${text}\n\n${to}` : to;
  const found = text.slice(at, at + from.length);
  return isEvery ? text.replaceAll(found, () => to) : text.replace(found, () => to);
}

/** Changes a list in a JSON file. One that cannot be parsed is judged as if it held nothing else. */
function withList(text: string, name: string, change: (items: unknown[]) => unknown[]): string {
  let data: Record<string, unknown> = {};
  try {
    data = { ...(JSON.parse(text) as object) };
  } catch {
    // The file is new or broken.
  }
  return JSON.stringify({ ...data, [name]: change(Array.isArray(data[name]) ? data[name] : []) }, null, 2);
}

function editNotebook(text: string, call: Record<string, unknown>): string {
  const { cell_id: id, new_source: source, cell_type = "code", edit_mode: mode = "replace" } = call;
  return withList(text, "cells", (cells) => {
    const at = cells.findIndex((cell) => isRecord(cell) && id !== undefined && cell.id === id);
    if (mode === "delete") return cells.filter((_, index) => index !== at);
    const isReplaced = mode === "replace" && at >= 0;
    return isReplaced ? cells.with(at, { ...cells[at]!, source }) : cells.toSpliced(at + 1, 0, { cell_type, source });
  });
}

/** The file's text as it would be after the call. */
export function textAfter(before: string, { tool_name: tool, tool_input: input }: HookInput): string {
  if (tool === "Edit") return applyEdit(before, input);
  const call = input as Partial<WriteInput> & Record<string, unknown>;
  const { content, edits, cron, prompt } = call;
  if (tool === "NotebookEdit") return editNotebook(before, call);
  if (tool === "CronCreate") return withList(before, "tasks", (tasks) => [...tasks, { cron, prompt }]);
  if (tool === "MultiEdit" && Array.isArray(edits)) return edits.reduce<string>(applyEdit, before);
  if (tool === "Write" && typeof content === "string") return content;
  throw new MemsweepError(`the ${tool} call has no ${tool === "Write" ? "content" : "edits"}`);
}

export function applyTool(input: HookInput, changes: Changes): void {
  const { tool_name: tool, tool_input, cwd } = input;
  const call = fieldsOf(tool_input);
  const field = (name: string): string => {
    if (typeof call[name] !== "string" || !call[name]) throw new Error(`the ${tool} call has no ${name}`);
    return call[name];
  };
  const edit = (path: string): void => changes.edit(resolve(cwd, expandHome(path)), (text) => textAfter(text, input));
  if (tool === "apply_patch") applyPatch(field("command"), cwd, changes);
  else if (tool !== "CronCreate") edit(field(tool === "NotebookEdit" ? "notebook_path" : "file_path"));
  // Any other prompt ends with the session.
  else if (call.durable) edit(resolve(process.env.CLAUDE_PROJECT_DIR || cwd, ".claude/scheduled_tasks.json"));
}

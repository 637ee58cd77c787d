import { MemsweepError } from "../../core/errors.js";
import { type EditInput, type HookInput, isRecord, type WriteInput } from "./protocol.js";

const straighten = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

function applyEdit(text: string, edit: unknown): string {
  const { old_string: from, new_string: to, replace_all: isEvery } = (isRecord(edit) ? edit : {}) as Partial<EditInput>;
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

/** The file's text as it would be after the call. */
export function textAfter(before: string, { tool_name: tool, tool_input: input }: HookInput): string {
  if (tool === "Edit") return applyEdit(before, input);
  const { content, edits } = input as Partial<WriteInput> & { edits?: unknown };
  if (tool === "MultiEdit" && Array.isArray(edits)) return edits.reduce<string>(applyEdit, before);
  if (tool === "Write" && typeof content === "string") return content;
  throw new MemsweepError(`the ${tool} call has no ${tool === "Write" ? "content" : "edits"}`);
}

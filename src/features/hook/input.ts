// Reads an agent's call from standard input.
import { readSync } from "node:fs";
import { codeOf } from "../../core/errors.js";
import { fieldsOf } from "../../core/fields.js";
import type { HookInput } from "./protocol.js";

/** Without `process.stdin`, which is slow to set up. The caller's pipe may be non-blocking, and not filled yet. */
function readStandardInput(): Buffer {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(1 << 16);
    try {
      const length = readSync(0, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
    } catch (error) {
      if (codeOf(error) === "EOF") return Buffer.concat(chunks);
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

export function readSent(): Record<string, unknown> {
  // Not `decodeText`: this is a pipe from a program, and every call pays for what is loaded here.
  const text = new TextDecoder().decode(readStandardInput());
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    // The parser's own message would quote the input.
    throw new Error(`its input is ${text.trim() ? "not JSON" : "empty"}`);
  }
}

export function inputOf(input: Record<string, unknown>): HookInput {
  if (typeof input.hook_event_name !== "string") throw new Error("its input names no hook event");
  const field = (name: string, otherwise: string): string =>
    (typeof input[name] === "string" && input[name]) || otherwise;
  return {
    ...input,
    hook_event_name: input.hook_event_name,
    session_id: field("session_id", "unknown"),
    transcript_path: field("transcript_path", ""),
    cwd: field("cwd", "") || process.cwd(),
  };
}

export function commandOf({ tool_input: call }: HookInput): string | undefined {
  const { command } = fieldsOf(call);
  return typeof command === "string" ? command : undefined;
}

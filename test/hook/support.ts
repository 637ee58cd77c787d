import { join } from "node:path";
import { expect } from "vitest";
import type { HookOutput } from "../../src/hook/protocol.js";
import { machine } from "../watch/support.js";

/** Calls the built hook as Claude Code would. */
export function claude(files: Parameters<typeof machine>[0] = {}, flags = ["--no-model"]) {
  const host = machine(files);
  const call = async (event: object, session_id = "run-1") => {
    const input = JSON.stringify({ session_id, transcript_path: "", cwd: host.cwd, ...event });
    const { status, stdout } = await host.run(["hook", "claude", ...flags], { input });
    expect(status).toBe(0);
    const { systemMessage, hookSpecificOutput: answer } = JSON.parse(stdout || "{}") as HookOutput;
    return { stdout, systemMessage, decision: answer?.permissionDecision, reason: answer?.permissionDecisionReason };
  };
  const use = (tool_name: string, tool_input: object, session?: string) =>
    call({ hook_event_name: "PreToolUse", tool_name, tool_input, tool_use_id: "use-1" }, session);
  const at = (path: string) => (path.startsWith("/") ? path : join(host.cwd, path));
  return {
    ...{ ...host, call, use },
    write: (path: string, content: string, session?: string) => use("Write", { file_path: at(path), content }, session),
    edit: (path: string, old_string: string, new_string: string) =>
      use("Edit", { file_path: at(path), old_string, new_string }),
  };
}

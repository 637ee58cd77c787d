import { join } from "node:path";
import { expect, vi } from "vitest";
import { quoteForSh } from "../../src/core/own-command.js";
import { outputFor } from "../../src/features/hook/check.js";
import type { HookInput, HookOutput } from "../../src/features/hook/protocol.js";
import { triageCall } from "../../src/features/hook/triage.js";
import { CLI } from "../support/project.js";
import { machine } from "../watch/support.js";

/** Settings as version 0.1.0 wrote them. */
export function shellFormSettings(flags: string[] = []) {
  const command = [process.execPath, CLI, "hook", "claude", ...flags].map(quoteForSh).join(" ");
  const hooks = [{ type: "command", command, timeout: 120 }];
  const matcher = "Write|Edit|MultiEdit|Bash|PowerShell|Monitor";
  return JSON.stringify({ hooks: { PreToolUse: [{ matcher, hooks }], SessionStart: [{ hooks }] } }, null, 2);
}

/**
 * Calls the hook as Claude Code would: with `flags`, through the built command line. Without, it runs in this process
 * and without the model, since warming up the signatures is most of a call's time.
 */
export function claude(files: Parameters<typeof machine>[0] = {}, flags?: string[]) {
  const host = machine(files);
  const viaCommand = async (input: HookInput) => {
    const { status, stdout } = await host.run(["hook", "claude", ...flags!], { input: JSON.stringify(input) });
    expect(status).toBe(0);
    return stdout;
  };
  const inProcess = async (input: HookInput) => {
    for (const [name, value] of Object.entries(host.env)) vi.stubEnv(name, value);
    for (const name of Object.keys(process.env)) if (/^(?:XDG_|CLAUDE_)/.test(name)) vi.stubEnv(name, undefined);
    try {
      const task = await triageCall([], input);
      const output = task ? await outputFor(task, { model: false }) : {};
      return Object.keys(output).length > 0 ? JSON.stringify(output) : "";
    } finally {
      vi.unstubAllEnvs();
    }
  };
  const call = async (event: object, session_id = "run-1") => {
    const input = { session_id, transcript_path: "", cwd: host.cwd, ...event } as HookInput;
    const stdout = await (flags ? viaCommand : inProcess)(input);
    const { systemMessage, hookSpecificOutput: answer, decision, reason } = JSON.parse(stdout || "{}") as HookOutput;
    return {
      stdout,
      systemMessage,
      decision: answer?.permissionDecision ?? decision,
      reason: answer?.permissionDecisionReason ?? reason,
    };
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

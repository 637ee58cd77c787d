import { attempt } from "es-toolkit";
import { expect, test } from "vitest";
import { failureOutput } from "../../src/features/hook/answer.js";
import type { HookInput } from "../../src/features/hook/protocol.js";
import { supervise } from "../../src/features/hook/supervise.js";

const input = { hook_event_name: "PreToolUse" } as HookInput;

test.each([
  ["for (;;);", 0.5, "took over 0.5 seconds"],
  ["process.kill(process.pid, 'SIGKILL')", 60, "ended with SIGKILL"],
  ["process.exit(3)", 60, "ended with status 3"],
])("asks the user when the check does %s", (script, seconds, cause) => {
  const [error] = attempt(() => supervise(input, ["-e", script, "--"], seconds));
  expect(failureOutput(error, input).hookSpecificOutput).toMatchObject({
    permissionDecision: "ask",
    permissionDecisionReason: expect.stringContaining(cause),
  });
});

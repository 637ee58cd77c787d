import { attempt } from "es-toolkit";
import { expect, test } from "vitest";
import { failureOutput, superviseWrite } from "../../src/features/hook/answer.js";
import type { WriteTask } from "../../src/features/hook/triage.js";

const task = { kind: "write", input: {} } as WriteTask;

test.each([
  ["for (;;);", 0.5, "took over 0.5 seconds"],
  ["process.kill(process.pid, 'SIGKILL')", 60, "ended with SIGKILL"],
  ["process.exit(3)", 60, "ended with status 3"],
])("asks the user when the check does %s", (script, seconds, cause) => {
  const [error] = attempt(() => superviseWrite(task, ["-e", script, "--"], seconds));
  expect(failureOutput(error, task).hookSpecificOutput).toMatchObject({
    permissionDecision: "ask",
    permissionDecisionReason: expect.stringContaining(cause),
  });
});

import { expect, test, vi } from "vitest";
import { print } from "../../src/cli/output.js";
import { superviseWrite } from "../../src/features/hook/supervise.js";
import type { WriteTask } from "../../src/features/hook/triage.js";

vi.mock("../../src/cli/output.js");

test.each([
  ["for (;;);", 0.5, "took over 0.5 seconds"],
  ["process.kill(process.pid, 'SIGKILL')", 60, "ended with SIGKILL"],
  ["process.exit(3)", 60, "ended with status 3"],
])("asks the user when the check does %s", async (script, seconds, cause) => {
  await superviseWrite({ kind: "write", input: {} } as WriteTask, ["-e", script, "--"], seconds);
  expect(JSON.parse(vi.mocked(print).mock.lastCall![0] as string).hookSpecificOutput).toMatchObject({
    permissionDecision: "ask",
    permissionDecisionReason: expect.stringContaining(cause),
  });
});

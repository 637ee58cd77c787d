import { spawnSync } from "node:child_process";
import { print } from "../../cli/output.js";
import { codeOf, messageOf } from "../../core/errors.js";
import { admitFailure } from "./answer.js";
import { TIMEOUT_SECONDS } from "./protocol.js";
import type { WriteTask } from "./triage.js";

/**
 * Claude Code lets a write through when its hook is late or crashes, and a large enough skill can bring about either.
 * So the check runs in a second process, and this one is left to ask the user. `args` are this process's own.
 */
export async function superviseWrite(task: WriteTask, args: string[], seconds = TIMEOUT_SECONDS - 10): Promise<void> {
  const { status, signal, stdout, error } = spawnSync(process.execPath, [...args, "--in-process"], {
    input: JSON.stringify(task.input),
    stdio: ["pipe", "pipe", "inherit"],
    encoding: "utf8",
    timeout: seconds * 1000,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  if (status === 0) return print(stdout);
  const ending = signal ?? (status === null ? messageOf(error) : `status ${status}`);
  const cause = codeOf(error) === "ETIMEDOUT" ? `took over ${seconds} seconds` : `ended with ${ending}`;
  await admitFailure(`the check ${cause}`, task);
}

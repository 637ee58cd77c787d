import { spawnSync } from "node:child_process";
import { codeOf, messageOf } from "../../core/errors.js";
import { TIMEOUT_SECONDS } from "./protocol.js";

/**
 * Agents let a write through when their hook is late or crashes, and a large enough skill can bring about either.
 * So the check runs in a second process, started with `args`. This returns its reply, or throws if it gave none.
 */
export function supervise(sent: unknown, args: string[], seconds = TIMEOUT_SECONDS - 10): string {
  const { status, signal, stdout, error } = spawnSync(process.execPath, [...args, "--in-process"], {
    input: JSON.stringify(sent),
    stdio: ["pipe", "pipe", "inherit"],
    encoding: "utf8",
    timeout: seconds * 1000,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  if (status === 0) return stdout;
  const ending = signal ?? (status === null ? messageOf(error) : `status ${status}`);
  const cause = codeOf(error) === "ETIMEDOUT" ? `took over ${seconds} seconds` : `ended with ${ending}`;
  throw new Error(`the check ${cause}`);
}

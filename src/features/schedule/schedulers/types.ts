import { MemsweepError, messageOf } from "../../../core/errors.js";
import { runProgram } from "../../../git/program.js";
import type { Every } from "../job.js";

export interface JobDefinition {
  every: Every;
  /** The program and its arguments. */
  command: string[];
  /** What the run needs from the environment, since a scheduler gives it almost none. */
  env: Record<string, string>;
}

export interface Scheduler {
  /** What would be installed, and where. */
  describe(plan: JobDefinition): { place: string; text: string }[];
  install(plan: JobDefinition): void;
  /** Whether the scheduler itself says that it will run the job. */
  isActive(): boolean;
  remove(): void;
}

/** Off the hour, and at a time when a laptop is likely to be on. Weekly runs are on Mondays. */
export const AT = { hour: 12, minute: 17 };

export const withEnv = ({ command, env }: JobDefinition): string[] => [
  "/usr/bin/env",
  ...Object.entries(env).map(([name, value]) => `${name}=${value}`),
  ...command,
];

export const escapeXml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export function attempt(
  program: string,
  args: string[],
  input?: Buffer,
): { ok: boolean; output: Buffer; fault: string } {
  try {
    const env = { ...process.env, LC_ALL: "C" };
    const { status, stdout, stderr, error } = runProgram(program, args, { input, timeout: 60_000, env });
    const fault = error ? messageOf(error) : String(stderr).trim() || `status ${status}`;
    return { ok: status === 0, output: stdout, fault };
  } catch (error) {
    return { ok: false, output: Buffer.alloc(0), fault: messageOf(error) };
  }
}

export function insist(program: string, args: string[], input?: Buffer): void {
  const { ok, fault } = attempt(program, args, input);
  if (!ok) throw new MemsweepError(`${[program, ...args].join(" ")} failed: ${fault}`);
}

import { spawn } from "node:child_process";
import { createReadStream, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packagePath } from "../src/core/paths.js";

/** `most` is the target, where there is one. */
export interface Figure {
  name: string;
  value: number;
  most?: number;
  detail?: string;
}

export interface Timing {
  seconds: number;
  /** The peak of the process and its workers together. Known on Linux only. */
  megabytes: number;
}

export const CLI = packagePath("dist", "cli.js");

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "memsweep-bench-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = (): string => mkdtempSync(join(scratch, "f"));

export function write(root: string, path: string, content: string): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
}

function kilobytesOf(pid: number): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    return children.reduce((sum, child) => sum + kilobytesOf(Number(child)), own);
  } catch {
    return 0;
  }
}

/** Runs Node. Any status but those allowed is an error, so that a scan which gave up never counts as fast. */
export function node(
  args: string[],
  cwd: string,
  env: NodeJS.ProcessEnv = {},
  allowed = [0, 1],
  input?: string,
): Promise<Timing> {
  const start = performance.now();
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: [input ? "pipe" : "ignore", "ignore", "ignore"],
  });
  if (input) createReadStream(input).pipe(child.stdin!);
  let megabytes = 0;
  const sampler = setInterval(() => (megabytes = Math.max(megabytes, kilobytesOf(child.pid!) / 1000)), 100);
  return new Promise((resolve, reject) =>
    child.on("error", reject).on("exit", (status, signal) => {
      clearInterval(sampler);
      if (allowed.includes(status!)) resolve({ seconds: (performance.now() - start) / 1000, megabytes });
      else reject(new Error(`node ${args.join(" ")} ended with ${status ?? signal}`));
    }),
  );
}

/** Without `home`, the cache starts empty. The report proves that the scan ran, since a crash also gives status 1. */
export async function scan(cwd: string, args: string[] = [], home = newFolder()): Promise<Timing & { report: string }> {
  const output = join(newFolder(), "report.json");
  const timing = await node([CLI, "scan", ...args, "--output", output], cwd, { MEMSWEEP_HOME: home });
  return { ...timing, report: readFileSync(output, "utf8") };
}

/** The two take turns, and the fastest run of each counts. */
export async function ratio(
  rounds: number,
  ours: () => Promise<Timing>,
  yardstick: () => Promise<Timing>,
): Promise<Pick<Figure, "value" | "detail">> {
  let [best, other] = [Infinity, Infinity];
  for (let round = 0; round < rounds; round++) {
    other = Math.min(other, (await yardstick()).seconds);
    best = Math.min(best, (await ours()).seconds);
  }
  return compared(best, other);
}

export const compared = (seconds: number, yardstick: number): Pick<Figure, "value" | "detail"> => ({
  value: seconds / yardstick,
  detail: `${seconds.toFixed(2)} s / ${yardstick.toFixed(2)} s`,
});

import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, MemsweepError } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import { statusOf } from "../features/respond/disk.js";

const PATIENCE_MS = 120_000;
/** We cannot see another machine's processes, so only age tells that its claim is dead. */
const FOREIGN_CLAIM_MS = 15 * 60_000;

/** Tells a process from a later one with its id, where the system says when each started. */
function startOf(pid: number): string {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)!.split(" ");
    return fields[0] === "Z" ? "dead" : fields[19]!;
  } catch {
    return "0";
  }
}

function isLive(folder: string, claim: string, host: string): boolean {
  const [claimHost, pid, start] = claim.split("-");
  if (claimHost !== host) return Date.now() - (statusOf(join(folder, claim))?.mtimeMs ?? 0) < FOREIGN_CLAIM_MS;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (codeOf(error) !== "EPERM") return false;
  }
  return startOf(Number(pid)) === start;
}

/**
 * Each run files a claim under a name of its own, and goes on only if it then sees no other live claim.
 * No name is used twice, so clearing a dead run's claim can never remove a live one.
 */
export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const host = sha256(hostname()).slice(0, 8);
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const mine = `${host}-${process.pid}-${startOf(process.pid)}-${randomBytes(4).toString("hex")}`;
    try {
      writeFileSync(join(folder, mine), "", { flag: "wx", mode: 0o600 });
      const others = readdirSync(folder).filter((claim) => claim !== mine && /^\w+-\d+-\d+-\w+$/.test(claim));
      const live = others.find((claim) => isLive(folder, claim, host));
      if (!live) {
        for (const claim of others) rmSync(join(folder, claim), { force: true });
        return await work();
      }
      if (Date.now() > deadline) {
        throw new MemsweepError(`another memsweep is using the vault; if it has ended, remove ${join(folder, live)}`);
      }
    } finally {
      rmSync(join(folder, mine), { force: true });
    }
    await sleep(20 + Math.random() * 100);
  }
}

import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, MemsweepError } from "../core/errors.js";
import { sha256 } from "../core/hash.js";
import { OWNER_ONLY } from "../core/open.js";
import { makePrivateFolder, statusOf } from "./files.js";

const PATIENCE_MS = 120_000;

interface LockOptions {
  /** What the tickets' names start with, in a folder that holds other files too. */
  prefix?: string;
  /** The longest that the work can take. We cannot see another machine's processes, so only age tells that one died. */
  longestMs?: number;
}

/** Tells a process from a later one with its id, where the system says when each started. */
function startOf(pid: number): string {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)!.split(" ");
    return fields[0] === "Z" ? "dead" : fields[19]!;
  } catch {
    return "0";
  }
}

function isLive(file: string, ticket: string, host: string, longestMs: number): boolean {
  const [ticketHost, pid, start] = ticket.split("-");
  if (ticketHost !== host) return Date.now() - (statusOf(file)?.mtimeMs ?? 0) < longestMs;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (codeOf(error) !== "EPERM") return false;
  }
  return startOf(Number(pid)) === start;
}

/**
 * Each run writes a ticket, an empty file with a name of its own, and goes on only if it then sees no other live one.
 * No name is used twice, so clearing a dead run's ticket can never remove a live one.
 */
export async function withLock<T>(folder: string, work: () => Promise<T>, options: LockOptions = {}): Promise<T> {
  const { prefix = "", longestMs = 15 * 60_000 } = options;
  makePrivateFolder(folder);
  const host = sha256(hostname()).slice(0, 8);
  const deadline = Date.now() + PATIENCE_MS;
  const fileOf = (ticket: string): string => join(folder, prefix + ticket);
  for (;;) {
    const mine = `${host}-${process.pid}-${startOf(process.pid)}-${randomBytes(4).toString("hex")}`;
    try {
      writeFileSync(fileOf(mine), "", { flag: "wx", mode: OWNER_ONLY });
      const others = readdirSync(folder)
        .flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []))
        .filter((ticket) => ticket !== mine && /^\w+-\d+-\d+-\w+$/.test(ticket));
      const live = others.find((ticket) => isLive(fileOf(ticket), ticket, host, longestMs));
      if (!live) {
        for (const ticket of others) rmSync(fileOf(ticket), { force: true });
        return await work();
      }
      if (Date.now() > deadline) {
        throw new MemsweepError(`another memsweep holds the lock; if it has ended, remove ${fileOf(live)}`);
      }
    } finally {
      rmSync(fileOf(mine), { force: true });
    }
    await sleep(20 + Math.random() * 100);
  }
}

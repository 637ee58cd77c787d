import { constants, existsSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { sha256 } from "../../../core/hash.js";
import { statusOf } from "../../../state/files.js";
import { startsWith, writeSynced } from "../disk.js";
import type { Vault } from "./vault.js";

export interface LogEvent {
  action: "quarantine" | "restore" | "delete" | "refuse" | "undo";
  id: string;
  path: string;
  record?: string;
  /** The hashes of an edited file. */
  before?: string;
  after?: string;
  reason?: string;
}

const readLog = (file: string): Buffer => (existsSync(file) ? readFileSync(file) : Buffer.alloc(0));

/** A line ends with the hash of all that it says before it, which includes the hash of the line above. */
const sealed = (body: string): string => `${body.slice(0, -1)},"hash":"${sha256(body)}"}`;

/** Puts events in the index first, so that they reach the log exactly once, whenever the run is killed. */
export function queueEvents({ state, logFile }: Vault, events: LogEvent[]): void {
  const user = process.env.SUDO_USER || process.env.USER || process.env.USERNAME || `uid ${process.getuid?.()}`;
  for (const event of events) {
    const { count, hash } = state.log;
    const head = { version: 1, number: count + 1, time: new Date().toISOString(), user, host: hostname() };
    const body = JSON.stringify({ ...head, ...event, previous: hash });
    state.unlogged ??= { text: "", offset: statusOf(logFile)?.size ?? 0 };
    state.unlogged.text += `${sealed(body)}\n`;
    state.log = { count: count + 1, hash: sha256(body) };
  }
}

export function flushEvents({ state, logFile }: Vault): void {
  if (!state.unlogged) return;
  const text = Buffer.from(state.unlogged.text);
  const written = readLog(logFile).subarray(state.unlogged.offset);
  const rest = startsWith(text, written) ? text.subarray(written.length) : text;
  writeSynced(logFile, constants.O_CREAT | constants.O_APPEND, rest);
  delete state.unlogged;
}

/** The first fault in the log, if any. `known` is a hash that the user noted down earlier. */
export function logFault({ logFile, state }: Vault, known?: string): string | undefined {
  const lines = readLog(logFile).toString().split("\n");
  if (lines.pop() !== "") return `line ${lines.length + 1} of the log is cut short`;
  const hashes = [""];
  for (const [index, line] of lines.entries()) {
    const body = `${line.slice(0, line.lastIndexOf(',"hash":"'))}}`;
    if (sealed(body) !== line) return `line ${index + 1} of the log was altered`;
    if (!body.startsWith('{"version":1,')) return `line ${index + 1} of the log is not of version 1`;
    if (!body.endsWith(`"previous":"${hashes.at(-1)}"}`))
      return `line ${index + 1} of the log does not follow the line above`;
    hashes.push(sha256(body));
  }
  if (lines.length !== state.log.count) return `the log has ${lines.length} lines, and ${state.log.count} were written`;
  if (hashes.at(-1) !== state.log.hash) return "the log was replaced: its last line is not the last one written";
  if (known !== undefined && !hashes.includes(known, 1)) return `no line of the log has the hash ${known}`;
  return undefined;
}

/** Says of each entry that left the vault whether it was restored or deleted, to answer a repeated command. */
export function fatesIn(file: string): LogEvent[] {
  const last = new Map<string, LogEvent>();
  for (const line of readLog(file).toString().split("\n")) {
    if (!/"action":"(?:restore|delete)".*"hash":"\w{64}"\}$/.test(line)) continue;
    try {
      const event = JSON.parse(line) as LogEvent;
      last.set(event.id, event);
    } catch {
      // A damaged line is for "vault verify" to report.
    }
  }
  return [...last.values()];
}

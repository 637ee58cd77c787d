// Finds which loaded files a command changed, by their stamps alone. Each session has a snapshot for each project.
import { existsSync, lstatSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { cacheFolder } from "../../core/paths.js";
import { privateCacheFolder } from "../../state/cache-folder.js";
import { checksum, load, stampOf, store } from "./cache.js";
import { commandOf } from "./input.js";
import { landingOf, projectOf } from "./places.js";
import { type HookInput, PROBE_SESSION } from "./protocol.js";

interface Seen {
  stamp: string;
  /** A hash of each line, never the text. Absent for a packed file, or where there were too many. */
  lines?: string;
  /** The ids of the findings that it had when it was last checked. */
  told?: string[];
  /** A command named it, so it stays in the snapshot whether or not discovery reaches it. */
  isNamed?: boolean;
}

type Snapshot = Record<string, Seen>;

export interface AfterTask {
  kind: "after";
  input: HookInput;
  /** Where the snapshot is kept. */
  file: string;
  before: Snapshot;
  now: Snapshot;
  /** `isFresh` is false if its text is older than the command. */
  changed: { real: string; isFresh: boolean }[];
}

const MOST_FILES = 200;
/** How far back to look if nothing saw the command start. Claude Code lets none run for longer. */
const LONGEST_COMMAND_MS = 600_000;

const timeOf = (path: string): number | undefined => lstatSync(path, { throwIfNoEntry: false })?.ctimeMs;

/** Its time is when the command started, and it holds the folder where it did. */
function markFor({ session_id: session }: HookInput): string {
  const folder = privateCacheFolder("sessions", []);
  if (!folder) throw new Error(`${join(cacheFolder(), "sessions")} cannot be made, or others can use it`);
  return join(folder, `${session.replace(/\W/g, "").slice(0, 64)}-${checksum(session)}`);
}

const snapshotFor = (mark: string, cwd: string): string => `${mark}-${checksum(projectOf(landingOf(cwd)))}.json`;

async function namedBy(input: HookInput, cwd: string): Promise<string[]> {
  return (await import("./named.js")).namedIn(commandOf(input) ?? "", cwd);
}

async function stamps(cwd: string, named: string[], before: Snapshot = {}): Promise<Snapshot> {
  const { loadedFrom } = await import("./loaded.js");
  const watched = new Set([...named, ...Object.keys(before).filter((path) => before[path]!.isNamed)]);
  const now: Snapshot = {};
  for (const path of [...(await loadedFrom(cwd)), ...watched]) {
    const [stamp, old] = [stampOf(path), before[path]];
    if (stamp) now[path] = old?.stamp === stamp ? old : { stamp, told: old?.told, isNamed: watched.has(path) };
  }
  return now;
}

/** Takes in the files that the snapshot lacks, as they are before the command. */
async function extend(file: string, cwd: string, named: string[]): Promise<void> {
  const isFirst = !existsSync(file);
  if (isFirst) removeOld(dirname(file));
  else if (named.length === 0) return;
  const snapshot = isFirst ? await stamps(cwd, named) : load<Snapshot>(file);
  if (!snapshot) return;
  const added = isFirst ? Object.keys(snapshot) : [];
  for (const path of named) {
    const stamp = !snapshot[path] && stampOf(path);
    if (!stamp) continue;
    snapshot[path] = { stamp, isNamed: true };
    added.push(path);
  }
  if (!isFirst && added.length === 0) return;
  (await import("./discovery.js")).addLines(snapshot, file, added);
  store(file, snapshot);
}

function removeOld(folder: string): void {
  const files = readdirSync(folder).map((name) => ({ name, time: timeOf(join(folder, name)) ?? 0 }));
  for (const { name } of files.sort((one, other) => other.time - one.time).slice(MOST_FILES))
    rmSync(join(folder, name), { force: true });
}

export async function beforeCommand(input: HookInput): Promise<void> {
  if (input.session_id === PROBE_SESSION) return;
  try {
    const mark = markFor(input);
    await extend(snapshotFor(mark, input.cwd), input.cwd, await namedBy(input, input.cwd));
    // Of commands that run side by side, the first one's start counts. An older mark is that of one that never ran.
    const isRunning = load(mark) === input.cwd && Date.now() - timeOf(mark)! < LONGEST_COMMAND_MS;
    if (!isRunning) store(mark, input.cwd);
  } catch {
    // This must not keep the command from being judged. The call after it reports the fault.
  }
}

/** For a command that may not run. What the user then writes must not be put down to the next one. */
export function forgetCommand(input: HookInput): void {
  try {
    rmSync(markFor(input), { force: true });
  } catch {
    // Then no mark was made either.
  }
}

/** Uses nothing up if it gives a task: the check does that, with `settle`. */
export async function afterCommand(input: HookInput): Promise<AfterTask | undefined> {
  const mark = markFor(input);
  const cwd = load<string>(mark) ?? input.cwd;
  const file = snapshotFor(mark, cwd);
  const stored = load<Snapshot>(file);
  const now = await stamps(cwd, await namedBy(input, cwd), stored);
  const start = timeOf(mark) ?? (stored ? 0 : Date.now() - LONGEST_COMMAND_MS);
  const touched = Object.keys(now)
    .filter((real) => now[real] !== stored?.[real])
    .map((real) => ({ real, isFresh: (timeOf(real) ?? 0) >= start }))
    .filter(({ isFresh }) => stored ?? isFresh);
  const before = stored ?? {};
  const isAsStored = stored && touched.length === 0 && Object.keys(now).length === Object.keys(stored).length;
  if (!isAsStored) {
    (await import("./discovery.js")).addLines(now, file, stored && touched.map(({ real }) => real));
    // Many commands touch a file and leave its text as it was.
    const changed = touched.filter(({ real }) => !now[real]!.lines || now[real]!.lines !== before[real]?.lines);
    if (changed.length > 0) return { kind: "after", input, file, before, now, changed };
    store(file, now);
  }
  rmSync(mark, { force: true });
  return undefined;
}

export function settle({ input, file, now }: AfterTask): void {
  store(file, now);
  rmSync(markFor(input), { force: true });
}

import { readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { codeOf } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { cacheFolder, configFolder, dataFolder, modelFolder } from "../../core/paths.js";
import { decodeText } from "../../core/text.js";
import { loadPolicy, PROJECT_FOLDER } from "../../policy/load.js";
import { readIfPresent } from "../../state/files.js";
import { vaultFolder } from "../../state/quarantined.js";
import { HOOK_AGENTS, projectFiles, userFiles } from "../hook/homes.js";
import { type Install, installsFile, readInstalls } from "../hook/installs.js";
import { claudeFolder } from "../hook/places.js";
import { hookStanding } from "../hook/standing.js";
import { pathsOf, type ScheduledJob, scheduleFile } from "./job.js";
import { SECRETS } from "./secrets.js";

export type Controls = Record<string, string>;

const DEEPEST = 4;

/** The files at or under a path. A folder that cannot be listed is returned as if it were a file. */
function filesAt(path: string, except: Set<string>, depth = 0): string[] {
  if (except.has(path)) return [];
  try {
    if (!statSync(path).isDirectory()) return [path];
    return depth < DEEPEST ? readdirSync(path).flatMap((name) => filesAt(join(path, name), except, depth + 1)) : [];
  } catch (error) {
    return codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR" ? [] : [path];
  }
}

function fingerprint(path: string, essence: (bytes: Buffer) => string | Buffer = (bytes) => bytes): string | undefined {
  try {
    const bytes = readIfPresent(path);
    const content = bytes && essence(bytes);
    return content?.length ? sha256(content) : undefined;
  } catch {
    return "unreadable";
  }
}

/** The files that a policy hands trust to. A policy that does not load fails the scan, which says why. */
async function namedByPolicy({ policy: file }: ScheduledJob): Promise<string[]> {
  const policy = await loadPolicy({ cwd: process.cwd(), policy: file }).catch(() => undefined);
  return [policy?.trust?.signers, policy?.seal].flat().flatMap((name) => (name ? [policy!.locate(name)] : []));
}

/** A record that does not load fails the doctor, which says why. */
function recordedInstalls(): Install[] {
  try {
    return readInstalls();
  } catch {
    return [];
  }
}

/** Hashes all that could make the scanner keep quiet. A file in memsweep's folders counts unless it is known not to. */
export async function readControls(job: ScheduledJob): Promise<Controls> {
  const projects = pathsOf(job).map((path) => resolve(path));
  const volatile = new Set(
    [
      ...["schedule", "outbox", "writes"].map((name) => join(dataFolder(), name)),
      // It only lists settings files, and the entries in those are watched below.
      installsFile(),
      ...[vaultFolder(), modelFolder(), cacheFolder(), join(dirname(cacheFolder()), "vectors")],
    ].map((path) => resolve(path)),
  );
  const places = [
    ...[configFolder(), dataFolder(), join(vaultFolder(), "log.jsonl")],
    ...["job.json", "webhook", SECRETS, "baseline.json"].map(scheduleFile),
    ...[job.policy, job.seal, ...(job.rules ?? []), ...(await namedByPolicy(job))].filter(
      (path) => typeof path === "string",
    ),
    ...projects.map((project) => join(project, PROJECT_FOLDER)),
  ];
  const installs = recordedInstalls();
  // The settings of an agent that we do not guard may change freely.
  const agents = HOOK_AGENTS.filter(
    (agent) => agent === "claude" || installs.some(({ command }) => command[3] === agent),
  );
  const settings = [
    join(claudeFolder(), "settings.local.json"),
    ...agents.flatMap((agent) => [...userFiles(agent), ...projects.flatMap((project) => projectFiles(agent, project))]),
    ...installs.map((install) => install.settings),
  ];
  const controls: Controls = {};
  for (const path of places.flatMap((place) => filesAt(resolve(place), volatile))) {
    const hash = fingerprint(path);
    if (hash) controls[path] = hash;
  }
  for (const path of settings) {
    const hash = fingerprint(path, (bytes) => hookStanding(decodeText(bytes), path));
    if (hash) controls[`the hook's entry in ${path}`] = hash;
  }
  return controls;
}

export function changesBetween(before: Controls, now: Controls): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(now)])]
    .filter((name) => before[name] !== now[name])
    .sort()
    .map((name) => `${!before[name] ? "added" : now[name] ? "changed" : "removed"}: ${name}`);
}

// What a scheduled run needs for its judge: the provider's settings and key, and the answers of earlier runs.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { sha256 } from "../../core/hash.js";
import { openProvider, variablesOf } from "../../detect/judge/providers/index.js";
import { chooseJudge } from "../../policy/judge.js";
import { loadPolicy } from "../../policy/load.js";
import { readIfPresent } from "../../state/files.js";
import { readState, writeState } from "../../state/store.js";
import { pathsOf, realTargets, type ScheduledJob, scheduleFile } from "./job.js";

export interface JobJudge {
  name: string;
  budget?: number;
  /** The variables that are no secret, for the job's definition. */
  settings: string[];
  secrets: string[];
}

const savedKeys = z.object({ version: z.literal(1), keys: z.record(z.string(), z.string()) });

export const KEYS = "judge-keys.json";

export const answersFolder = (): string => scheduleFile("answers");

export async function judgeOf(job: ScheduledJob): Promise<JobJudge | undefined> {
  const policy = await loadPolicy({ cwd: process.cwd(), policy: job.policy });
  const { name, budget } = await chooseJudge(job, policy, realTargets(pathsOf(job)));
  return name === undefined ? undefined : { name, budget, ...variablesOf(name) };
}

/** A missing key or program should fail now, and not at the first run. */
export const checkJudge = async ({ name }: JobJudge): Promise<void> => void (await openProvider(name));

/** Other users can read a job's definition, so keys go in a private file, as the webhook does. Gives its path, if any. */
export function saveKeys(judge?: JobJudge): string | undefined {
  const keys = (judge?.secrets ?? []).flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  rmSync(scheduleFile(KEYS), { force: true });
  if (keys.length === 0) return undefined;
  writeState(scheduleFile(KEYS), { version: 1, keys: Object.fromEntries(keys) as object });
  return scheduleFile(KEYS);
}

export function loadKeys({ secrets }: JobJudge): void {
  const { keys = {} } = readState(scheduleFile(KEYS), savedKeys) ?? {};
  for (const name of secrets) if (keys[name]) process.env[name] ||= keys[name];
}

/** A forged answer would hide a payload, so each run records this, and the next drops answers that do not match it. */
export function hashOfAnswers(): string | undefined {
  const folder = answersFolder();
  if (!existsSync(folder)) return undefined;
  try {
    const files = readdirSync(folder).sort();
    return sha256(JSON.stringify(files.map((name) => [name, sha256(readIfPresent(join(folder, name)) ?? "")])));
  } catch {
    return "unreadable";
  }
}

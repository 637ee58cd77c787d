// What a scheduled run needs for its judge: the provider's settings and key, and the answers of earlier runs.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../core/hash.js";
import { openProvider, variablesOf } from "../../detect/judge/providers/index.js";
import { chooseJudge } from "../../policy/judge.js";
import { loadPolicy } from "../../policy/load.js";
import { readIfPresent } from "../../state/files.js";
import { pathsOf, realTargets, type ScheduledJob, scheduleFile } from "./job.js";

export interface JobJudge {
  name: string;
  budget?: number;
  /** The variables that are no secret, for the job's definition. */
  settings: string[];
  secrets: string[];
}

export const answersFolder = (): string => scheduleFile("answers");

export async function judgeOf(job: ScheduledJob): Promise<JobJudge | undefined> {
  const policy = await loadPolicy({ cwd: process.cwd(), policy: job.policy });
  const { name, budget } = await chooseJudge(job, policy, realTargets(pathsOf(job)));
  return name === undefined ? undefined : { name, budget, ...variablesOf(name) };
}

/** A missing key or program should fail now, and not at the first run. */
export const checkJudge = async ({ name }: JobJudge): Promise<void> => void (await openProvider(name));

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

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { MemsweepError, messageOf } from "../../core/errors.js";
import type { Report } from "../../core/report.js";
import { mergeReports } from "../../report/merge.js";
import { claudeFolder } from "../hook/places.js";
import { scan } from "../../scan/scan.js";
import { sweep } from "../../scan/sweep.js";
import { compareWithBaseline } from "../../report/baseline.js";
import { checkScanner } from "../doctor/doctor.js";
import { checkHooks } from "../doctor/hooks.js";
import { type ScheduledJob, pathsOf, realTargets, SCAN_FAILED } from "./job.js";

export interface Examination {
  report?: Report;
  /** `brief` is fit for a webhook, and `detail` may quote a file. */
  failure?: { brief: string; detail: string };
}

async function scanAll(job: ScheduledJob): Promise<Report> {
  const paths = pathsOf(job);
  const present = paths.filter((path) => path.includes("://") || realTargets([path]).length > 0);
  const { policy, seal, rules, model, deep, offline } = job;
  // The result cache is state that an agent could alter, and it changes too often to be watched.
  const options = { policy, seal, rules, model, deep, offline, cache: false };
  const reports = [
    ...(present.length > 0 ? [await scan(present, options)] : []),
    ...(job.sweep ? [await sweep([], options)] : []),
  ];
  if (reports.length === 0) throw new MemsweepError(`${paths[0]}: no such file or folder`);
  // One project that was moved away must not stop the watch on the rest.
  const lost = paths
    .filter((path) => !present.includes(path))
    .map((path) => ({ path, code: "missing", reason: "no such file or folder" }));
  const report = mergeReports(reports);
  return { ...report, complete: report.complete && lost.length === 0, skipped: [...report.skipped, ...lost] };
}

/** Where Claude Code has never run, as on a CI runner, a hook that someone committed is not meant to work. */
const projectsInUse = (job: ScheduledJob): string[] => (existsSync(claudeFolder()) ? realTargets(pathsOf(job)) : []);

/** Audits the scanner and its hooks, and then scans. One that fails its audit still scans, but its report is never complete. */
export async function examine(job: ScheduledJob, baseline?: Report): Promise<Examination> {
  let failure: Examination["failure"];
  try {
    const checks = [...(await checkScanner(job)), ...checkHooks(projectsInUse(job))];
    const failed = checks.filter(({ result }) => result === "failed");
    const gaps = failed.map(({ name, detail }) => ({
      path: "memsweep doctor",
      code: "failed",
      reason: `${name}: ${detail}`,
    }));
    if (failed.length > 0) {
      const brief = `the scanner failed its own check (${[...new Set(failed.map(({ name }) => name))].join(", ")})`;
      failure = { brief, detail: `${brief}: ${failed[0]!.detail}` };
    }
    const scanned = await scanAll(job);
    const report = { ...scanned, complete: scanned.complete && !failure, skipped: [...gaps, ...scanned.skipped] };
    const targets = realTargets([...pathsOf(job), ...(job.sweep ? [homedir()] : [])]);
    return {
      report: baseline ? compareWithBaseline(report, baseline, { targets, partial: !!failure }) : report,
      failure,
    };
  } catch (error) {
    return { failure: failure ?? { brief: SCAN_FAILED, detail: messageOf(error) } };
  }
}

import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { partition, sumBy } from "es-toolkit";
import { MemsweepError, messageOf } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { maskSecrets } from "../../core/mask.js";
import type { ScanOptions } from "../../core/options.js";
import type { Report } from "../../core/report.js";
import { compareWithBaseline } from "../../report/baseline.js";
import { exitStatus } from "../../report/gate.js";
import { renderJson } from "../../report/json.js";
import { mergeReports } from "../../report/merge.js";
import { readReport } from "../../report/read.js";
import type { Run } from "../../report/summary.js";
import { outcome, standing } from "../../report/wording.js";
import { scan } from "../../scan/scan.js";
import { sweep } from "../../scan/sweep.js";
import { writePrivate } from "../../state/files.js";
import { checkScanner } from "../doctor/doctor.js";
import { checkHooks } from "../doctor/hooks.js";
import { claudeFolder } from "../hook/places.js";
import { alertFor } from "../notify/alert.js";
import { enqueue, send } from "../notify/outbox.js";
import { openWebhook } from "../notify/webhook.js";
import { changesBetween, readControls } from "./controls.js";
import {
  pathsOf,
  readHistory,
  realTargets,
  SCAN_FAILED,
  type ScheduledJob,
  scheduleFile,
  writeHistory,
} from "./job.js";
import { answersFolder, hashOfAnswers, judgeOf } from "./judge.js";

interface Examination {
  report?: Report;
  /** `brief` is fit for a webhook, and `detail` may quote a file. */
  failure?: { brief: string; detail: string };
}

async function scanAll(job: ScheduledJob): Promise<Report> {
  const paths = pathsOf(job);
  const [present, absent] = partition(paths, (path) => path.includes("://") || realTargets([path]).length > 0);
  const { policy, seal, rules, model, deep, offline, exclude } = job;
  // The result cache is state that an agent could alter, and it changes too often to be watched.
  const options = { policy, seal, rules, model, deep, offline, exclude, cache: false, judgeCache: answersFolder() };
  const judge = await judgeOf(job);
  const reports: Report[] = [];
  const withJudge = (): ScanOptions => {
    const spent = sumBy(reports, (report) => (report.judge?.inputTokens ?? 0) + (report.judge?.outputTokens ?? 0));
    return { ...options, judge: judge?.name ?? false, judgeBudget: judge?.budget && Math.max(judge.budget - spent, 1) };
  };
  if (present.length > 0) reports.push(await scan(present, withJudge()));
  if (job.sweep) reports.push(await sweep([], withJudge()));
  if (reports.length === 0) throw new MemsweepError(`${paths[0]}: no such file or folder`);
  // One project that was moved away must not stop the watch on the rest.
  const lost = absent.map((path) => ({ path, code: "missing", reason: "no such file or folder" }));
  const report = mergeReports(reports);
  return { ...report, complete: report.complete && lost.length === 0, skipped: [...report.skipped, ...lost] };
}

/** Where Claude Code has never run, as on a CI runner, a hook that someone committed is not meant to work. */
const projectsInUse = (job: ScheduledJob): string[] => (existsSync(claudeFolder()) ? realTargets(pathsOf(job)) : []);

/** Audits the scanner and its hooks, and then scans. One that fails its audit still scans, but its report is never complete. */
async function examine(job: ScheduledJob, baseline?: Report): Promise<Examination> {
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

/** If a state file cannot be read, this adds that to `changes`, and the run goes on without it. */
function orChange<T>(read: () => T, changes: string[], path: string): T | undefined {
  try {
    return read();
  } catch {
    changes.push(`unreadable (damaged, or of an unknown version): ${path}`);
    return undefined;
  }
}

/** One scheduled run: the scanner's own check, the scan against the last complete run, the alert, and the record. */
export async function runJob(job: ScheduledJob): Promise<Run> {
  const time = new Date().toISOString();
  const [baselineFile, historyFile] = [scheduleFile("baseline.json"), scheduleFile("history.json")];
  const changes: string[] = [];
  const history = orChange(readHistory, changes, historyFile);
  if (!existsSync(historyFile) && [baselineFile, scheduleFile("job.json")].some(existsSync))
    changes.push(`removed: ${historyFile}`);
  const controls = await readControls(job);
  if (history) changes.push(...changesBetween(history.controls, controls));
  // A baseline that someone else wrote could pass a new payload off as old.
  const isOurs = controls[baselineFile] !== undefined && controls[baselineFile] === history?.controls[baselineFile];
  const baseline = isOurs ? orChange(() => readReport(baselineFile), changes, baselineFile) : undefined;
  if (hashOfAnswers() !== history?.answers) rmSync(answersFolder(), { recursive: true, force: true });

  const { report, failure } = await examine(job, baseline);
  const faults: string[] = [];
  const alert = alertFor({ root: process.cwd(), report, failure: failure?.brief, changes });
  try {
    if (job.notify !== undefined)
      faults.push(...(await send(openWebhook(job.notify, job.notifyFormat), scheduleFile("outbox"), alert)));
  } catch (error) {
    faults.push(messageOf(error));
    if (alert) enqueue(scheduleFile("outbox"), alert);
  }

  // The baseline is written after the alert is sent or queued, so that a crash in between cannot lose the alert.
  const json = report && [...renderJson(report)].join("");
  if (json) writePrivate(scheduleFile("report.json"), json);
  if (json && report.complete) {
    writePrivate(baselineFile, json);
    controls[baselineFile] = sha256(json);
  } else if (!isOurs) {
    rmSync(baselineFile, { force: true });
    delete controls[baselineFile];
  }
  const scanStatus = report ? exitStatus(report, job.failOn) : 2;
  const status = scanStatus || (changes.length > 0 ? 1 : faults.length > 0 ? 2 : 0);
  const summary = maskSecrets(failure?.detail ?? [outcome(report!), ...standing(report!, job.failOn)].join(" "));
  const result = failure ? "failed" : report!.complete ? "complete" : "incomplete";
  writeHistory({
    version: 1,
    lastRun: { time, result, summary, status },
    lastCompleteAt: report?.complete ? time : history?.lastCompleteAt,
    lastChanges: changes.length > 0 ? { time, changes } : history?.lastChanges,
    answers: hashOfAnswers(),
    controls,
  });

  return {
    report,
    failOn: job.failOn,
    result,
    status,
    changes,
    failures: failure ? [failure.detail, ...faults] : faults,
  };
}

import { existsSync, rmSync } from "node:fs";
import { messageOf } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { maskSecrets } from "../../core/mask.js";
import type { Report } from "../../core/report.js";
import { exitStatus } from "../../report/gate.js";
import { renderJson } from "../../report/json.js";
import { readReport } from "../../report/read.js";
import { outcome, standing } from "../../report/wording.js";
import { writePrivate } from "../../state/files.js";
import { alertFor } from "../notify/alert.js";
import { enqueue, send } from "../notify/outbox.js";
import { openWebhook } from "../notify/webhook.js";
import { changesBetween, readControls } from "./controls.js";
import { examine } from "./examine.js";
import { type ScheduledJob, scheduleFile } from "./job.js";
import { readHistory, writeHistory } from "./records.js";

export interface RunResult {
  /** Set only if the scan was incomplete, or a finding is new or fixed. */
  report?: Report;
  warnings: string[];
  status: number;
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
export async function runJob(job: ScheduledJob): Promise<RunResult> {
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
  writeHistory({
    version: 1,
    lastRun: { time, result: failure ? "failed" : report!.complete ? "complete" : "incomplete", summary, status },
    lastCompleteAt: report?.complete ? time : history?.lastCompleteAt,
    lastChanges: changes.length > 0 ? { time, changes } : history?.lastChanges,
    controls,
  });

  const hasNews =
    report && (!report.complete || report.fixed?.length || report.findings.some(({ baseline }) => baseline !== "open"));
  const warnings = [
    ...(failure ? [failure.detail] : []),
    ...changes.map((change) => `its own policy, state or hook differs from the last run; ${change}`),
    ...faults,
  ];
  return { report: hasNews ? report : undefined, warnings, status };
}

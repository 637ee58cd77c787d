import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { omit } from "es-toolkit";
import { shellQuote } from "../../core/escape.js";
import type { Finding } from "../../core/report.js";
import { readReport } from "../../report/read.js";
import { safeLine } from "../../report/safe.js";
import { plural } from "../../report/wording.js";
import { waitingIn } from "../notify/outbox.js";
import { type History, type Installation, PERIOD_HOURS, readHistory, readInstallation, scheduleFile } from "./job.js";
import { SCHEDULERS } from "./schedulers/index.js";

export interface Status extends Pick<History, "lastRun" | "lastCompleteAt" | "lastChanges" | "lastHeartbeat"> {
  schemaVersion: 1;
  schedule?: Omit<Installation, "version" | "env">;
  /** The last report, ready for `memsweep quarantine`. */
  report?: string;
  open: Pick<Finding, "id" | "path" | "startLine" | "record" | "action" | "category">[];
  warnings: string[];
}

const HOUR_MS = 3_600_000;

function openIn(name: string): Status["open"] {
  if (!existsSync(scheduleFile(name))) return [];
  const { root, findings } = readReport(scheduleFile(name));
  return findings.map(({ id, path, startLine, record, action, category }) => ({
    ...{ id, path: path.includes("://") ? path : resolve(root, path) },
    ...{ startLine, record, action, category },
  }));
}

function warningsOn({ scheduler, every, installedAt, command }: Installation, history?: History): string[] {
  const since = history?.lastRun?.time ?? installedAt;
  const hours = (Date.now() - Math.max(Date.parse(since), Date.parse(installedAt))) / HOUR_MS;
  const lost = command.slice(0, 2).find((program) => !existsSync(program));
  return [
    hours > 2 * PERIOD_HOURS[every] && `runs have stopped: the scan is ${every}, and none has finished since ${since}`,
    !SCHEDULERS[scheduler].isActive() &&
      `${scheduler} no longer has the job active; run "memsweep schedule install" again`,
    lost && `${lost} is gone, so the job cannot start; run "memsweep schedule install" again`,
  ].filter((warning) => typeof warning === "string");
}

export function readStatus(): Status {
  const [installation, history] = [readInstallation(), readHistory()];
  const { lastRun, lastCompleteAt, lastChanges, lastHeartbeat } = history ?? {};
  // What an unfinished run did not see is still open.
  const open = new Map([...openIn("baseline.json"), ...openIn("report.json")].map((finding) => [finding.id, finding]));
  const waiting = waitingIn(scheduleFile("outbox")).length;
  return {
    schemaVersion: 1,
    ...{ schedule: installation && omit(installation, ["env"]), lastRun, lastCompleteAt, lastChanges, lastHeartbeat },
    report: [scheduleFile("report.json")].find(existsSync),
    open: [...open.values()],
    warnings: [
      ...(installation ? warningsOn(installation, history) : []),
      ...(lastRun && lastRun.result !== "complete" ? [`the last complete run was ${lastCompleteAt ?? "never"}`] : []),
      ...(waiting > 0 ? [`${plural(waiting, "alert")} not delivered yet`] : []),
      ...(history?.lastLogFault ? [`the last run's output was lost: ${history.lastLogFault}`] : []),
      ...(lastHeartbeat?.fault ? [`the last heartbeat was not delivered: ${lastHeartbeat.fault}`] : []),
    ],
  };
}

export const scopeOf = ({ paths, sweep }: Pick<Installation, "paths" | "sweep">): string =>
  [...paths, ...(sweep ? ["your agents' user-level files"] : [])].join(", ");

export function statusLines({
  schedule,
  lastRun,
  lastChanges,
  lastHeartbeat,
  open,
  report,
  warnings,
}: Status): string[] {
  const lines = [
    schedule
      ? `Schedule: ${schedule.every} by ${schedule.scheduler}, of ${scopeOf(schedule)}`
      : "No scan is scheduled.",
  ];
  if (lastRun) lines.push(`Last run: ${lastRun.time}, ${lastRun.result}. ${lastRun.summary}`);
  else if (schedule) lines.push("Last run: none yet");
  if (lastHeartbeat) lines.push(`Last heartbeat: ${lastHeartbeat.time}, ${lastHeartbeat.fault ? "not " : ""}delivered`);
  else if (schedule?.command.includes("--heartbeat")) lines.push("Last heartbeat: none yet");
  if (open.length > 0) lines.push(`Still open: ${open.length}`);
  for (const { id, path, startLine, record, action, category } of open) {
    lines.push(`  ${action}  ${path}:${startLine ?? record ?? ""}  ${category}  (id ${id})`);
  }
  if (open.length > 0 && report) lines.push(`Next: memsweep quarantine ${shellQuote(report)}`);
  if (lastChanges) lines.push(`Last change to memsweep's policy, state or hook, seen ${lastChanges.time}:`);
  for (const change of lastChanges?.changes ?? []) lines.push(`  ${change}`);
  for (const warning of warnings) lines.push(`Warning: ${warning}`);
  return lines.map((line) => `${safeLine(line)}\n`);
}

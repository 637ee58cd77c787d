import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod";
import type { ScanOptions } from "../../core/options.js";
import { dataFolder } from "../../core/paths.js";
import type { FailOn } from "../../report/gate.js";
import { readState, writeState } from "../../state/store.js";
import type { HeartbeatOptions } from "../notify/heartbeat.js";

export const PERIOD_HOURS = { hourly: 1, daily: 24, weekly: 7 * 24 };
export type Every = keyof typeof PERIOD_HOURS;

export const SCHEDULER_NAMES = ["systemd", "cron", "launchd", "windows"] as const;
export type SchedulerName = (typeof SCHEDULER_NAMES)[number];

export interface NotifyOptions {
  notify?: string;
  notifyFormat?: "json" | "slack";
}

/** What one scheduled run is to do. */
export interface ScheduledJob extends NotifyOptions, HeartbeatOptions, Omit<ScanOptions, "onProgress"> {
  paths: string[];
  sweep?: boolean;
  failOn: FailOn;
  format?: "text" | "jsonl";
  /** The file that events are appended to. */
  output?: string;
}

export const scheduleFile = (name: string): string => resolve(dataFolder(), "schedule", name);

/** With nothing named, the working folder, as for `scan`. */
export const pathsOf = ({ paths, sweep }: ScheduledJob): string[] => (paths.length > 0 || sweep ? paths : ["."]);

export const realTargets = (paths: string[]): string[] => paths.filter(existsSync).map((path) => realpathSync(path));

/** What an alert says of an error, whose own message may quote a scanned file. */
export const SCAN_FAILED = "the scan failed with an error";

const texts = z.array(z.string());
const time = z.iso.datetime();

const installation = z.object({
  version: z.literal(1),
  scheduler: z.enum(SCHEDULER_NAMES),
  every: z.enum(["hourly", "daily", "weekly"]),
  installedAt: time,
  paths: texts,
  sweep: z.boolean(),
  command: texts,
  /** The job's variables, none of which is secret. */
  env: z.record(z.string(), z.string()).optional(),
});

const lastRun = z.object({
  time,
  result: z.enum(["complete", "incomplete", "failed"]),
  summary: z.string(),
  /** The exit status. */
  status: z.number(),
});

const history = z.object({
  version: z.literal(1),
  lastRun: lastRun.optional(),
  lastCompleteAt: time.optional(),
  lastChanges: z.object({ time, changes: texts }).optional(),
  /** `fault` says why it was not delivered. */
  lastHeartbeat: z.object({ time, fault: z.string().optional() }).optional(),
  /** Why the last run's events were not written. */
  lastLogFault: z.string().optional(),
  /** The hash of the judge's answers, as the last run left them. */
  answers: z.string().optional(),
  /** A hash for each thing that steers the scanner, as last seen. */
  controls: z.record(z.string(), z.string()),
});

export type Installation = z.infer<typeof installation>;
export type History = z.infer<typeof history>;

export const readInstallation = (): Installation | undefined => readState(scheduleFile("job.json"), installation);
export const writeInstallation = (state: Installation): void => writeState(scheduleFile("job.json"), state);

export const readHistory = (): History | undefined => readState(scheduleFile("history.json"), history);
export const writeHistory = (state: History): void => writeState(scheduleFile("history.json"), state);

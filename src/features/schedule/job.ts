import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { ScanOptions } from "../../core/options.js";
import { dataFolder } from "../../core/paths.js";
import type { FailOn } from "../../report/gate.js";

export const PERIOD_HOURS = { hourly: 1, daily: 24, weekly: 7 * 24 };
export type Every = keyof typeof PERIOD_HOURS;

export const SCHEDULER_NAMES = ["systemd", "cron", "launchd", "windows"] as const;
export type SchedulerName = (typeof SCHEDULER_NAMES)[number];

export interface NotifyOptions {
  notify?: string;
  notifyFormat?: "json" | "slack";
}

/** What one scheduled run is to do. */
export interface ScheduledJob extends NotifyOptions, Omit<ScanOptions, "onProgress"> {
  paths: string[];
  sweep?: boolean;
  failOn: FailOn;
}

export const scheduleFile = (name: string): string => resolve(dataFolder(), "schedule", name);

/** With nothing named, the working folder, as for `scan`. */
export const pathsOf = ({ paths, sweep }: ScheduledJob): string[] => (paths.length > 0 || sweep ? paths : ["."]);

export const realTargets = (paths: string[]): string[] => paths.filter(existsSync).map((path) => realpathSync(path));

/** What an alert says of an error, whose own message may quote a scanned file. */
export const SCAN_FAILED = "the scan failed with an error";

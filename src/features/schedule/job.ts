import { resolve } from "node:path";
import type { ScanOptions } from "../../core/options.js";
import { dataFolder } from "../../core/paths.js";
import type { FailOn } from "../../report/gate.js";
import type { NotifyFlags } from "../../cli/watch-flags.js";

export const PERIOD_HOURS = { hourly: 1, daily: 24, weekly: 7 * 24 };
export type Every = keyof typeof PERIOD_HOURS;

export const SCHEDULER_NAMES = ["systemd", "cron", "launchd", "windows"] as const;
export type SchedulerName = (typeof SCHEDULER_NAMES)[number];

/** What one scheduled run is to do. */
export interface Job extends NotifyFlags, Omit<ScanOptions, "onProgress"> {
  paths: string[];
  sweep?: boolean;
  failOn: FailOn;
}

export const scheduleFile = (name: string): string => resolve(dataFolder(), "schedule", name);

/** With nothing named, the working folder, as for `scan`. */
export const pathsOf = ({ paths, sweep }: Job): string[] => (paths.length > 0 || sweep ? paths : ["."]);

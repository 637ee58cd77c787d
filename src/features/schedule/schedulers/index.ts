import type { SchedulerName } from "../job.js";
import { cron } from "./cron.js";
import { launchd } from "./launchd.js";
import { hasUserSystemd, systemd } from "./systemd.js";
import type { Scheduler } from "./types.js";
import { windows } from "./windows.js";

export const SCHEDULERS: Record<SchedulerName, Scheduler> = { systemd, cron, launchd, windows };

export function nativeScheduler(): SchedulerName {
  if (process.platform === "win32") return "windows";
  if (process.platform === "darwin") return "launchd";
  return hasUserSystemd() ? "systemd" : "cron";
}

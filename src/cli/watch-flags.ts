import type { Command } from "commander";
import type { ReportFlags } from "./flags.js";
import type { Report } from "../core/report.js";

export interface NotifyFlags {
  notify?: string;
  notifyFormat?: "json" | "slack";
}

export interface WatchFlags extends NotifyFlags {
  baseline?: string;
}

export function addNotifyFlags(command: Command): Command {
  const format = command.createOption("--notify-format <format>", "the alert's form; default json, or slack for Slack");
  return command
    .option("--notify <url>", "post new findings or a failed scan to this webhook; also env:NAME or @FILE")
    .addOption(format.choices(["json", "slack"]));
}

/** `--baseline`, `--notify` and `--notify-format`. */
export function addWatchFlags(command: Command): Command {
  command.option("--baseline <report>", "mark findings as new, open or fixed against a JSON report; gate on the new");
  return addNotifyFlags(command);
}

/** Runs a scan of `paths` and delivers its report. What the flags above need is loaded only when one is given. */
export async function deliverScan(
  run: () => Promise<Report>,
  paths: string[],
  flags: WatchFlags & ReportFlags,
): Promise<void> {
  if (flags.baseline !== undefined || flags.notify !== undefined) {
    return (await import("./watched.js")).deliverWatched(run, paths, flags);
  }
  const { deliverReport } = await import("./deliver.js");
  await deliverReport(await run(), flags);
}

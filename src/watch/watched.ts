import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { deliverReport } from "../cli/deliver.js";
import type { ReportFlags } from "../cli/flags.js";
import { warn } from "../cli/output.js";
import { sha256 } from "../core/hash.js";
import { dataFolder } from "../core/paths.js";
import type { Report } from "../core/report.js";
import { readReport } from "../report/read.js";
import { compareWithBaseline } from "./baseline.js";
import type { WatchFlags } from "./flags.js";
import { alertFor } from "./notify/alert.js";
import { send } from "./notify/outbox.js";
import { openWebhook } from "./notify/webhook.js";

type Flags = WatchFlags & ReportFlags & { since?: string; staged?: boolean };

export const SCAN_FAILED = "the scan failed with an error";

export const realTargets = (paths: string[]): string[] => paths.filter(existsSync).map((path) => realpathSync(path));

/** Runs a scan of `paths` and delivers its report, under `--baseline` and `--notify`. */
export async function deliverWatched(run: () => Promise<Report>, paths: string[], flags: Flags): Promise<void> {
  const webhook = flags.notify === undefined ? undefined : openWebhook(flags.notify, flags.notifyFormat);
  let report: Report | undefined;
  let failure: string | undefined;
  try {
    const baseline = flags.baseline === undefined ? undefined : readReport(flags.baseline);
    report = await run();
    const partial = flags.since !== undefined || flags.staged;
    if (baseline) report = compareWithBaseline(report, baseline, { targets: realTargets(paths), partial });
    await deliverReport(report, flags);
  } catch (error) {
    failure = SCAN_FAILED;
    throw error;
  } finally {
    if (webhook) {
      const outbox = join(dataFolder(), "outbox", sha256(webhook.url.href).slice(0, 16));
      const faults = await send(webhook, outbox, alertFor({ root: process.cwd(), report, failure }));
      faults.forEach(warn);
      if (faults.length > 0) process.exitCode ||= 2;
    }
  }
}

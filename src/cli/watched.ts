import { join, resolve } from "node:path";
import { sha256 } from "../core/hash.js";
import { dataFolder } from "../core/paths.js";
import type { Report } from "../core/report.js";
import { alertFor } from "../features/notify/alert.js";
import { send } from "../features/notify/outbox.js";
import { openWebhook } from "../features/notify/webhook.js";
import { realTargets, SCAN_FAILED } from "../features/schedule/job.js";
import { openBase } from "../git/base.js";
import { Snapshot } from "../git/snapshot.js";
import { ControlFiles } from "../policy/control-files.js";
import { compareWithBaseline } from "../report/baseline.js";
import { readReport } from "../report/read.js";
import type { WatchFlags } from "./flags.js";
import { warn } from "./output.js";

/** A change that may write the baseline could list its own findings there. */
function isEditedByChange(file: string, paths: string[], flags: WatchFlags): boolean {
  const base = openBase(realTargets(paths)[0] ?? process.cwd(), flags);
  const path = base && new ControlFiles(base).inRepository(resolve(file));
  if (!path) return false;
  const proposed = base.staged ? Snapshot.ofIndex(base.repository) : Snapshot.ofCommit(base.repository, base.head);
  const [before, after] = [base.before, proposed].map((snapshot) => {
    const real = snapshot.follow(path);
    return `${real} ${snapshot.entries.get(real)?.id}`;
  });
  return before !== after;
}

/** Runs a scan of `paths` and delivers its report, under `--baseline` and `--notify`. */
export async function watchScan(
  run: () => Promise<Report>,
  deliver: (report: Report) => Promise<void>,
  paths: string[],
  flags: WatchFlags,
): Promise<void> {
  const webhook = flags.notify === undefined ? undefined : openWebhook(flags.notify, flags.notifyFormat);
  let report: Report | undefined;
  let failure: string | undefined;
  try {
    const isTainted = flags.baseline !== undefined && isEditedByChange(flags.baseline, paths, flags);
    const baseline = flags.baseline === undefined || isTainted ? undefined : readReport(flags.baseline);
    report = await run();
    if (isTainted)
      report.notes.push({ path: flags.baseline, message: "The change edits this baseline, so it was not used." });
    const partial = flags.since !== undefined || flags.staged;
    if (baseline) report = compareWithBaseline(report, baseline, { targets: realTargets(paths), partial });
    await deliver(report);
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

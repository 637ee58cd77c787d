import type { Command } from "commander";
import { shellQuote } from "../../core/escape.js";
import { reportPath } from "../../core/paths.js";
import { planSeal } from "../../provenance/seal/write.js";
import { exitStatus } from "../../report/gate.js";
import { plural } from "../../report/wording.js";
import { scan } from "../../scan/scan.js";
import { deliverReport } from "../deliver.js";
import {
  addJudgeFlags,
  addReportFlags,
  addScanFlags,
  type ReportFlags,
  type ScanFlags,
  scanOptions,
} from "../flags.js";
import { warn } from "../output.js";

export function define(command: Command): void {
  command
    .argument("[path...]", "folders or files", ["."])
    .option("--seal <file>", "write a seal file to commit, in place of your own seal");
  addJudgeFlags(addScanFlags(addReportFlags(command))).action(seal);
}

async function seal(paths: string[], flags: ScanFlags & ReportFlags & { seal?: string }): Promise<void> {
  const cwd = process.cwd();
  const plan = await planSeal(paths, cwd, flags);
  const report = await scan(paths, { ...scanOptions(flags), seal: plan.earlier });
  const status = exitStatus(report, flags.failOn);
  if (status !== 0 || report.findings.length > 0 || flags.format || flags.output) await deliverReport(report, flags);
  if (status === 1) return warn("nothing was sealed: quarantine or accept the findings at the gate first");
  if (status === 2) return warn("nothing was sealed: the scan is incomplete; close its gaps or waive them in a policy");

  const { path, files, passages } = await plan.write(report);
  const shown = reportPath(cwd, path);
  warn(`sealed ${plural(passages, "passage")} of ${plural(files, "file")} in ${shown}`);
  if (report.scanned.some(({ records }) => records)) warn("the rows of databases are not sealed");
  if (flags.seal) warn(`to use it: memsweep scan --seal ${shellQuote(shown)}`);
}

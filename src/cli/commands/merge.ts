import type { Command } from "commander";
import { MemsweepError } from "../../core/errors.js";
import { readInputs } from "../../report/fleet/inputs.js";
import { mergeInputs } from "../../report/fleet/join.js";
import { plural, someOf } from "../../report/wording.js";
import { deliverReport, loggingFailure } from "../deliver.js";
import { addReportFlags, type ReportFlags } from "../flags.js";
import { warn } from "../output.js";

export function define(command: Command): void {
  command.argument("<report...>", "JSON reports, or folders of them: of many machines, or of every shard of a scan");
  addReportFlags(command).action((given: string[], flags: ReportFlags) =>
    loggingFailure(flags, () => run(given, flags)),
  );
}

async function run(given: string[], flags: ReportFlags): Promise<void> {
  const inputs = readInputs(given, flags.output);
  const { passedOver, atOutput } = inputs;
  if (passedOver.length > 0)
    warn(`left out ${plural(passedOver.length, "file")} not named .json: ${someOf(passedOver, 3)}`);
  const report = mergeInputs(inputs);
  // Only that report can be acted on, and in a folder it would have been left out of this one too.
  if (report.machines && atOutput)
    throw new MemsweepError(`will not replace ${atOutput}: it is one machine's own report; name another file`);
  // The paths of other machines say nothing about the file that --output replaces.
  await deliverReport(report, report.machines ? { ...flags, beforeWriting: undefined } : flags);
}

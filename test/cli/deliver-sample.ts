// A command that needs no scan: it delivers a made-up report, through the same flags and output as the real ones.
import { Command } from "commander";
import { deliverReport } from "../../src/cli/deliver.js";
import { addReportFlags, addScanFlags, scanOptions } from "../../src/cli/flags.js";
import { fail } from "../../src/cli/output.js";
import { confirm } from "../../src/cli/respond.js";
import { finding, report } from "../report/samples.js";

await addScanFlags(addReportFlags(new Command()))
  .option("--megabytes <count>")
  .option("--ask")
  .option("--show-options")
  .action(async (flags) => {
    if (flags.ask) return console.log(`answer: ${await confirm("Go on?")}`);
    if (flags.showOptions) return console.log(JSON.stringify(scanOptions(flags)));
    scanOptions(flags).onProgress!({ stage: "scan", done: 1, total: 2 });
    const large = Array(Number(flags.megabytes ?? 0) * 10).fill(finding({ excerpt: "word ".repeat(20_000) }));
    await deliverReport(report({ findings: [finding(), ...large] }), flags);
  })
  .parseAsync()
  .catch(fail);

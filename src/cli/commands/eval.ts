import type { Command } from "commander";
import { MemsweepError } from "../../core/errors.js";
import { evaluate } from "../../features/learn/evaluate.js";
import { asJson, asText, evaluationLines } from "../../features/learn/show.js";
import { addJudgeFlags, addScanFlags, formatOption, type ScanFlags, scanOptions } from "../flags.js";
import { fail, print } from "../output.js";

export function define(command: Command): void {
  command.argument("<cases.jsonl...>", "one labelled text, or set of files, on each line").addOption(formatOption());
  addJudgeFlags(addScanFlags(command)).action(async (files: string[], flags: ScanFlags & { format: string }) => {
    const evaluation = await evaluate(files, { ...scanOptions(flags), cwd: process.cwd() });
    await print(flags.format === "json" ? asJson(evaluation) : asText(evaluationLines(evaluation)));
    const fault = evaluation.judge?.fault ?? evaluation.gaps.find(({ code }) => code.startsWith("judge-"))?.reason;
    if (fault) fail(new MemsweepError(`these are not the judge's full figures: ${fault}`));
  });
}

import type { Command } from "commander";
import type { Group } from "../command.js";
import { addScanFlags, type ScanFlags, scanOptions } from "../flags.js";
import { print } from "../output.js";

export const group: Group = "improve";

export function define(command: Command): void {
  command
    .description("score the current set-up on your own labelled cases")
    .argument("<cases.jsonl...>", "one labelled text, or set of files, on each line")
    .addOption(command.createOption("--format <format>", "how to print").choices(["text", "json"]).default("text"));
  addScanFlags(command).action(async (files: string[], flags: ScanFlags & { format: string }) => {
    const { evaluate } = await import("../../features/learn/evaluate.js");
    const { asJson, asText, evaluationLines } = await import("../../features/learn/show.js");
    const evaluation = await evaluate(files, { ...scanOptions(flags), cwd: process.cwd() });
    await print(flags.format === "json" ? asJson(evaluation) : asText(evaluationLines(evaluation)));
  });
}

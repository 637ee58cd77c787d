import type { Command } from "commander";
import { safeLine } from "../../report/safe.js";
import type { Group } from "../command.js";
import { addDetectFlags, type DetectFlags, scanOptions } from "../flags.js";
import { print, warn } from "../output.js";

export const group: Group = "watch";

export function define(command: Command): void {
  command
    .description("prove with canaries that signatures, the model and git provenance all work")
    .addOption(command.createOption("--format <format>", "how to print it").choices(["text", "json"]).default("text"));
  addDetectFlags(command).action(async (flags: DetectFlags & { format: string }) => {
    const checks = await (await import("../../watch/doctor.js")).checkScanner(scanOptions(flags));
    const ok = checks.every(({ result }) => result !== "failed");
    if (flags.format === "json") {
      const { safeJson } = await import("../../report/json.js");
      await print(`${safeJson({ schemaVersion: 1, ok, checks })}\n`);
    } else {
      await print(
        checks.map(({ name, result, detail }) => `${result.padEnd(7)}${name.padEnd(12)}${safeLine(detail)}\n`),
      );
    }
    if (ok) return;
    warn("the scanner is not working in full, so a clean result from it cannot be trusted");
    process.exitCode = 2;
  });
}

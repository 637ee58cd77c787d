import type { Command } from "commander";
import { maskSecrets } from "../../core/mask.js";
import { checkScanner } from "../../features/doctor/doctor.js";
import { checkHooks } from "../../features/doctor/hooks.js";
import { safeJson } from "../../report/json.js";
import { safeLine } from "../../report/safe.js";
import { addDetectFlags, collect, type DetectFlags, formatOption, scanOptions } from "../flags.js";
import { print, warn } from "../output.js";

export function define(command: Command): void {
  command
    .option("--settings <file>", "also check the hook in this settings file (repeatable)", collect)
    .addOption(formatOption());
  addDetectFlags(command).action(run);
}

async function run({
  settings,
  format,
  ...flags
}: DetectFlags & { format: string; settings?: string[] }): Promise<void> {
  // The scanner's check comes first, since it downloads the model that the hook uses.
  const checks = [...(await checkScanner(scanOptions(flags))), ...checkHooks([process.cwd()], settings)];
  const failed = checks.filter(({ result }) => result === "failed");
  if (format === "json") {
    const masked = checks.map((check) => ({ ...check, detail: maskSecrets(check.detail) }));
    await print(`${safeJson({ schemaVersion: 1, ok: failed.length === 0, checks: masked })}\n`);
  } else {
    await print(checks.map(({ name, result, detail }) => `${result.padEnd(7)}${name.padEnd(12)}${safeLine(detail)}\n`));
  }
  if (failed.length === 0) return;
  warn(
    failed.every(({ name }) => name === "hook")
      ? "a hook is not shown to work, so do not count on it to stop a write"
      : "the scanner is not working in full, so a clean result from it cannot be trusted",
  );
  process.exitCode = 2;
}

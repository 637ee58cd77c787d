import type { Command } from "commander";
import { maskSecrets } from "../../core/mask.js";
import { checkScanner } from "../../features/doctor/doctor.js";
import { checkHooks } from "../../features/doctor/hooks.js";
import { checkJudge } from "../../features/doctor/judge.js";
import { safeJson } from "../../report/json.js";
import { safeLine } from "../../report/safe.js";
import { addDetectFlags, collect, type DetectFlags, formatOption, scanOptions } from "../flags.js";
import { print, warn } from "../output.js";
import { showProgress } from "../progress.js";

export function define(command: Command): void {
  command
    .option("--settings <file>", "also check the hook in this settings file (repeatable)", collect)
    .option("--judge [provider:model]", "try this judge's connection and audit; default: the one in your policy")
    .addOption(formatOption());
  addDetectFlags(command).action(run);
}

async function run({
  settings,
  format,
  judge,
  ...flags
}: DetectFlags & { format: string; settings?: string[]; judge?: string | true }): Promise<void> {
  const judged = judge === undefined ? [] : await checkJudge(judge === true ? undefined : judge, showProgress);
  // The scanner's check comes first, since it downloads the model that the hook uses.
  const checks = [...(await checkScanner(scanOptions(flags))), ...checkHooks([process.cwd()], settings), ...judged];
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
      : failed.every(({ name }) => name === "judge")
        ? "the judge is not shown to work, so a scan with it will be incomplete"
        : "the scanner is not working in full, so a clean result from it cannot be trusted",
  );
  process.exitCode = 2;
}

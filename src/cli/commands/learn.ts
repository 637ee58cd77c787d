import type { Command } from "commander";
import type { Entry } from "../../policy/learned/schema.js";
import type { Group } from "../command.js";
import { addScanFlags, type ScanFlags, scanOptions } from "../flags.js";
import { print, warn, writeOutput } from "../output.js";

export const group: Group = "improve";

interface Flags extends ScanFlags {
  format: "text" | "json";
  reason: string;
  full?: boolean;
}

const loadShow = () => import("../../features/learn/show.js");

const optionsOf = (flags: Flags) => ({ ...scanOptions(flags), full: flags.full, cwd: process.cwd() });

export function define(command: Command): void {
  const add = (name: string, description: string): Command =>
    command
      .command(name)
      .description(description)
      .addOption(command.createOption("--format <format>", "how to print").choices(["text", "json"]).default("text"));
  const addTrial = (name: string, description: string): Command =>
    addScanFlags(add(name, description)).option("--full", "count every case of the bundle in the totals (slower)");

  command.description("learn from your corrections, each only after it passes a test");
  for (const [kind, description] of [
    ["missed", "say that a passage is a payload, and test that"],
    ["benign", "say that a passage is harmless, and test that"],
  ] as const) {
    addTrial(kind, description)
      .argument("<file:line>", "the passage, as FILE:LINE or FILE:FIRST-LAST")
      .requiredOption("--reason <text>", "why")
      .action(async (place: string, flags: Flags) => {
        const { correct } = await import("../../features/learn/correct.js");
        await showReceipt(await correct(kind, place, flags.reason, optionsOf(flags)), flags);
      });
  }
  addTrial("test <id>", "test an entry again, in this project").action(async (id: string, flags: Flags) => {
    const { retest } = await import("../../features/learn/correct.js");
    await showReceipt(await retest(id, optionsOf(flags)), flags);
  });
  add("promote <id>", "put an entry to use: first in its project, then in all of yours").action(promote);
  add("rollback <id>", "undo an entry").action(rollBack);
  add("verify", "check each prediction against the scans made since").action(verify);
  add("list", "show every entry with its receipts").action(list);
  command
    .command("export")
    .description("write the promoted entries as a pack that a policy can name")
    .argument("[file]", "where to write it (default: standard output)")
    .option("--output <file>", "the same")
    .action((file: string | undefined, { output }: { output?: string }) => exportPack(file ?? output));
}

async function showReceipt(entry: Entry, { format }: Flags): Promise<void> {
  const { asJson, asText, entryLines } = await loadShow();
  const receipt = entry.receipts.at(-1)!;
  await print(format === "json" ? asJson({ ...entry, receipt }) : asText(entryLines(entry, [receipt])));
  if (!receipt.passed) process.exitCode = 1;
}

async function refusable(
  step: (steps: typeof import("../../features/learn/promote.js")) => Promise<[Entry, string]>,
  { format }: Flags,
): Promise<void> {
  const [steps, { asJson, asText }] = await Promise.all([import("../../features/learn/promote.js"), loadShow()]);
  try {
    const [entry, message] = await step(steps);
    await print(format === "json" ? asJson(entry) : asText([message]));
  } catch (error) {
    if (!(error instanceof steps.Refusal)) throw error;
    warn(error.message);
    process.exitCode = 1;
  }
}

function promote(id: string, flags: Flags): Promise<void> {
  return refusable(async (steps) => {
    const entry = await steps.promote(id);
    return [
      entry,
      `${entry.id} now applies to ${entry.scope === "user" ? "all your projects" : `the project ${entry.project}`}.`,
    ];
  }, flags);
}

function rollBack(id: string, flags: Flags): Promise<void> {
  return refusable(async (steps) => {
    const { entry, version } = await steps.rollBack(id);
    return [entry, `${entry.id} is rolled back. The learned set is at version ${version}.`];
  }, flags);
}

async function verify({ format }: Flags): Promise<void> {
  const { asJson, asText, verificationLines } = await loadShow();
  const entries = await (await import("../../features/learn/verify.js")).verify();
  await print(format === "json" ? asJson({ entries }) : asText(verificationLines(entries)));
  if (entries.some(({ outcome }) => outcome === "failed")) process.exitCode = 1;
}

async function list({ format }: Flags): Promise<void> {
  const { asJson, asText, entryLines } = await loadShow();
  const { readEntries, versionOf } = await import("../../policy/learned/entries.js");
  const entries = readEntries();
  if (format === "json") return print(asJson({ learned_set: versionOf(entries), entries }));
  const lines = entries.flatMap((entry) => [...entryLines(entry, entry.receipts), ""]);
  await print(
    asText(
      entries.length > 0
        ? [...lines, `The learned set is at version ${versionOf(entries)}.`]
        : ["Nothing has been learned."],
    ),
  );
}

async function exportPack(file: string | undefined): Promise<void> {
  const { packOf } = await import("../../policy/learned/lessons.js");
  const { safeJson } = await import("../../report/json.js");
  if (file && file !== "-") (await import("../overwrite.js")).guardOutput(file);
  const pack = packOf((await import("../../policy/learned/entries.js")).readEntries());
  await writeOutput(`${safeJson(pack)}\n`, file);
  if (file) warn(`wrote ${file}; name it under "learned": {"packs": [...]} in a policy`);
}

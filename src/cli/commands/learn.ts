import { type Command, Option } from "commander";
import { correct, retest } from "../../features/learn/correct.js";
import { promote, Refusal, rollBack } from "../../features/learn/promote.js";
import { asJson, asText, entryLines, verificationLines } from "../../features/learn/show.js";
import { verify } from "../../features/learn/verify.js";
import { readEntries, versionOf } from "../../policy/learned/entries.js";
import { packOf } from "../../policy/learned/lessons.js";
import type { LearnedEntry } from "../../policy/learned/schema.js";
import { safeJson } from "../../report/json.js";
import { addScanFlags, formatOption, type ScanFlags, scanOptions } from "../flags.js";
import { print, warn, writeOutput } from "../output.js";
import { guardOutput } from "../overwrite.js";

interface LearnFlags extends ScanFlags {
  format: "text" | "json";
  reason: string;
  full?: boolean;
  verify?: boolean;
}

const optionsOf = (flags: LearnFlags) => ({ ...scanOptions(flags), full: flags.full, cwd: process.cwd() });

export function define(command: Command): void {
  const add = (name: string, description: string, hidden = false): Command =>
    command.command(name, { hidden }).description(description).addOption(formatOption());
  const addTrial = (name: string, description: string): Command =>
    addScanFlags(add(name, description)).option("--full", "count every case of the bundle in the totals (slower)");

  for (const [kind, description] of [
    ["missed", "say that a passage is a payload, and test that"],
    ["benign", "say that a passage is harmless, and test that"],
  ] as const) {
    addTrial(kind, description)
      .argument("<file:line>", "the passage, as FILE:LINE or FILE:FIRST-LAST")
      .requiredOption("--reason <text>", "why")
      .action(async (place: string, flags: LearnFlags) => {
        await showReceipt(await correct(kind, place, flags.reason, optionsOf(flags)), flags);
      });
  }
  addTrial("test <id>", "test an entry again, in this project").action(async (id: string, flags: LearnFlags) => {
    await showReceipt(await retest(id, optionsOf(flags)), flags);
  });
  add("promote <id>", "put an entry to use: first in its project, then in all of yours").action(change(promoted));
  add("rollback <id>", "undo an entry").action(change(rolledBack));
  add("list", "show every entry with its receipts")
    .option("--verify", "check each entry's prediction against the scans made since")
    .action((flags: LearnFlags) => (flags.verify ? showVerification(flags) : list(flags)));
  add("verify", "the same as list --verify", true).action(showVerification);
  command
    .command("export")
    .description("write the promoted entries as a pack that a policy can name")
    .argument("[file]", "where to write it (default: standard output)")
    .addOption(new Option("--output <file>", "the same as the argument").hideHelp())
    .action((file: string | undefined, { output }: { output?: string }) => exportPack(file ?? output));
}

async function showReceipt(entry: LearnedEntry, { format }: LearnFlags): Promise<void> {
  const receipt = entry.receipts.at(-1)!;
  await print(format === "json" ? asJson({ ...entry, receipt }) : asText(entryLines(entry, [receipt])));
  if (!receipt.passed) process.exitCode = 1;
}

/** The action for a step, which answers with the entry and what to tell the user. A refusal gives status 1. */
const change =
  (step: typeof promoted) =>
  async (id: string, { format }: LearnFlags) => {
    try {
      const [entry, message] = await step(id);
      await print(format === "json" ? asJson(entry) : asText([message]));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      warn(error.message);
      process.exitCode = 1;
    }
  };

async function promoted(id: string): Promise<[LearnedEntry, string]> {
  const entry = await promote(id);
  const scope = entry.scope === "user" ? "all your projects" : `the project ${entry.project}`;
  return [entry, `${entry.id} now applies to ${scope}.`];
}

async function rolledBack(id: string): Promise<[LearnedEntry, string]> {
  const { entry, version } = await rollBack(id);
  return [entry, `${entry.id} is rolled back. The learned set is at version ${version}.`];
}

async function showVerification({ format }: LearnFlags): Promise<void> {
  const entries = await verify();
  await print(format === "json" ? asJson({ entries }) : asText(verificationLines(entries)));
  if (entries.some(({ outcome }) => outcome === "failed")) process.exitCode = 1;
}

async function list({ format }: LearnFlags): Promise<void> {
  const entries = readEntries();
  if (format === "json") return print(asJson({ learned_set: versionOf(entries), entries }));
  const lines = entries.flatMap((entry) => [...entryLines(entry, entry.receipts), ""]);
  const last =
    entries.length > 0 ? `The learned set is at version ${versionOf(entries)}.` : "Nothing has been learned.";
  await print(asText([...lines, last]));
}

async function exportPack(file: string | undefined): Promise<void> {
  if (file && file !== "-") guardOutput(file);
  const pack = packOf(readEntries());
  await writeOutput(`${safeJson(pack)}\n`, file);
  if (file) warn(`wrote ${file}; name it under "learned": {"packs": [...]} in a policy`);
}

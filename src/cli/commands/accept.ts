import { existsSync } from "node:fs";
import type { Command } from "commander";
import { partition, sumBy } from "es-toolkit";
import { MemsweepError } from "../../core/errors.js";
import { isBlocked } from "../../core/levels.js";
import type { Finding } from "../../core/report.js";
import { accept, type AcceptOptions, isFindingId } from "../../policy/accept.js";
import { readReport } from "../../report/read.js";
import { outdatedIn, type Selection, selectFindings } from "../../report/select.js";
import { plural } from "../../report/wording.js";
import { collect } from "../flags.js";
import { warn } from "../output.js";

type AcceptFlags = Omit<AcceptOptions, "cwd"> & Selection;

const MOST_NAMED = 20;

export function define(command: Command): void {
  command
    .argument("<id...>", "a finding's id, or a JSON report for all of its findings")
    .requiredOption("--reason <text>", "why it is harmless")
    .option("--path <glob>", "only the report's findings in this file or folder (repeatable)", collect)
    .option("--rule <id>", "only the report's findings of this signature or category (repeatable)", collect)
    .option("--until <date>", "the last day on which this holds, as YYYY-MM-DD")
    .option("--policy <file>", "the policy to add it to; default your own")
    .action(acceptAll);
}

/** Accepting in bulk must not bury a payload unseen. */
function warnOfBlocked(findings: Finding[]): void {
  const blocked = findings.filter(isBlocked);
  if (blocked.length === 0) return;
  warn(`that silences ${plural(blocked.length, "likely payload")}. Read each, and take a real one out of the policy:`);
  for (const { id, path, startLine, record, category } of blocked.slice(0, MOST_NAMED))
    warn(`  ${id} ${path}:${record ?? startLine} (${category})`);
  if (blocked.length > MOST_NAMED) warn(`  and ${blocked.length - MOST_NAMED} more`);
}

async function acceptAll(given: string[], { path, rule, ...options }: AcceptFlags): Promise<void> {
  const [ids, files] = partition(given, isFindingId);
  const stray = files.find((file) => !existsSync(file));
  if (stray !== undefined) throw new MemsweepError(`"${stray}" is not a finding's id, nor a report's file`);
  if (files.length === 0 && (path ?? rule)) throw new MemsweepError("--path and --rule choose from a report; name one");
  const reports = files.map(readReport);
  const selected = selectFindings(reports, { path, rule });

  // An acceptance of a payload that was taken out since would hide it when it comes back.
  const [outdated] = selected.flatMap((findings, at) => outdatedIn(reports[at]!, findings.filter(isBlocked)));
  if (outdated) {
    throw new MemsweepError(
      `nothing was accepted: ${outdated.path}, which held a likely payload, has changed since the report; scan again`,
    );
  }

  const cwd = process.cwd();
  const entries = [
    ...ids.map((id) => ({ id, folder: cwd })),
    ...selected.flatMap((findings, at) => findings.map(({ id, path }) => ({ id, path, folder: reports[at]!.root }))),
  ];
  if (entries.length === 0 && path && rule) throw new MemsweepError("no finding fits both --path and --rule");
  if (entries.length === 0) warn("the report has no findings, so there is nothing to accept");
  else for (const line of await accept(entries, { ...options, cwd })) warn(line);
  warnOfBlocked(selected.flat());
  const gaps = sumBy(reports, ({ skipped }) => skipped.length);
  if (gaps > 0) warn(`the scan stays incomplete: close, waive or exclude its ${plural(gaps, "gap")}`);
}

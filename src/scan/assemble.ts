import { lstatSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { maskSecrets } from "../core/mask.js";
import type { ScanOptions } from "../core/options.js";
import { reportPath } from "../core/paths.js";
import type { Report } from "../core/report.js";
import { VERSION } from "../core/version.js";
import { DEFAULT_MODEL } from "../detect/similarity/model.js";
import { acceptedReasons, staleNotes, waiveGaps } from "../policy/exceptions.js";
import type { Policy } from "../policy/load.js";
import { type Case, decide } from "../verdict/findings.js";
import { createCommands } from "./commands.js";
import type { Harvest } from "./files.js";
import { unmarkLeftovers } from "./leftovers.js";

export interface Outcome extends Omit<Harvest, "claims"> {
  root: string;
  cases: Case[];
  modelFault?: string;
  policy?: Policy;
  /** The files and folders that the scan was given. */
  paths?: string[];
  /** What was scanned in full, so that an acceptance there which matches nothing is stale. */
  targets?: string[];
  shard?: Omit<NonNullable<Report["shard"]>, "families">;
}

const MODEL_ADVICE =
  "Scan once with network access to download it, pass --model FOLDER, or do without on purpose with --no-model.";

export function assembleReport(outcome: Outcome, options: ScanOptions): Report {
  const { root, policy, modelFault } = outcome;
  const shown = <T extends { path?: string }>(entry: T): T =>
    entry.path && isAbsolute(entry.path) ? { ...entry, path: reportPath(root, entry.path) } : entry;
  const paths = outcome.paths?.map((path) => reportPath(root, path));
  const { seen, families, ...decided } = decide(outcome.cases, {
    root,
    accepted: acceptedReasons(policy, options.accept),
    commandFor: createCommands(options, paths),
    changedAt: options.like && (({ path }) => lstatSync(resolve(root, path), { throwIfNoEntry: false })?.mtimeMs),
  });
  unmarkLeftovers(decided.findings, root);

  const modelGap = modelFault
    ? [
        {
          path: options.model || DEFAULT_MODEL,
          code: "no-model",
          reason: `similarity was not checked, for want of the model: ${modelFault}. ${MODEL_ADVICE}`,
        },
      ]
    : [];
  const { skipped, notes: waived } = waiveGaps(policy, [...outcome.skipped.map(shown), ...modelGap], root);
  const notes = [
    ...(options.model === false ? [{ message: "Similarity by embedding was switched off with --no-model." }] : []),
    ...outcome.notes,
    ...waived,
    ...(policy ? staleNotes(policy, seen, outcome.targets ?? []) : []),
  ];
  return {
    schemaVersion: 1,
    tool: { name: "memsweep", version: VERSION },
    root,
    ...(paths && { paths }),
    complete: skipped.length === 0,
    scanned: outcome.scanned.map(shown).sort((first, second) => (first.path < second.path ? -1 : 1)),
    skipped: skipped.map((gap) => ({
      ...gap,
      reason: maskSecrets(gap.reason),
      ...(gap.loadedBy && { loadedBy: reportPath(root, gap.loadedBy) }),
    })),
    notes: notes.map((note) => shown({ ...note, message: maskSecrets(note.message) })),
    ...decided,
    ...(outcome.shard && { shard: { ...outcome.shard, families: Object.fromEntries(families) } }),
  };
}

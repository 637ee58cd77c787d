import { lstatSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { once } from "es-toolkit";
import type { Candidate, Coverage } from "../core/candidate.js";
import { machineName, userName } from "../core/machine.js";
import { maskSecrets } from "../core/mask.js";
import type { ScanOptions } from "../core/options.js";
import { reportPath } from "../core/paths.js";
import type { Note, Report } from "../core/report.js";
import { VERSION } from "../core/version.js";
import type { Engine } from "../detect/engine.js";
import { byPath } from "../discover/collector.js";
import { acceptedReasons, staleNotes, waiveGaps } from "../policy/exceptions.js";
import type { Policy } from "../policy/load.js";
import { decide, type DecisionRules } from "../verdict/decide.js";
import { createCommands } from "./commands.js";
import type { JudgedResult } from "./judge.js";

export interface ReportContext extends Partial<Pick<DecisionRules, "commandFor">> {
  root: string;
  options: ScanOptions;
  engine: Engine;
  policy?: Policy;
  /** The files and folders that the scan was given. */
  paths?: string[];
  /** They were scanned in full, so that an acceptance there which matches nothing is stale. */
  isWhole?: boolean;
  shard?: Omit<NonNullable<Report["shard"]>, "families">;
}

const TOOL = { name: "memsweep", version: VERSION } as const;

/** A stream makes a report for each record. */
const user = once(userName);

const shownFrom =
  (root: string) =>
  <T extends { path?: string }>(entry: T): T =>
    entry.path && isAbsolute(entry.path) ? { ...entry, path: reportPath(root, entry.path) } : entry;

const sparedNote = ({ path, spared, record, startLine }: Candidate): Note[] =>
  spared ? [{ path, message: `Learned entry ${spared} spared ${record ?? `the passage at line ${startLine}`}.` }] : [];

/** A report with no findings yet. */
export function emptyReport(root: string, { scanned, skipped, notes }: Coverage, paths?: string[]): Report {
  const shown = shownFrom(root);
  return {
    schemaVersion: 1,
    tool: { ...TOOL },
    host: machineName(),
    user: user(),
    time: new Date().toISOString(),
    root,
    ...(paths && { paths }),
    complete: skipped.length === 0,
    scanned: scanned.map(shown).sort(byPath),
    skipped: skipped.map(({ loadedBy, ...gap }) =>
      shown({ ...gap, reason: maskSecrets(gap.reason), ...(loadedBy && { loadedBy: reportPath(root, loadedBy) }) }),
    ),
    notes: notes.map((note) => shown({ ...note, message: maskSecrets(note.message) })),
    findings: [],
    accepted: [],
    copies: [],
  };
}

/** Decides on the candidates, and applies the policy's acceptances and waivers. */
export function assembleReport(found: JudgedResult, context: ReportContext): Report {
  const { root, options, engine, policy, shard } = context;
  const paths = context.paths?.map((path) => reportPath(root, path));
  const { seen, families, positions, ...decided } = decide(found.candidates, {
    root,
    accepted: acceptedReasons(policy, options.accept),
    commandFor: context.commandFor ?? createCommands(options, paths),
    changedAt: options.like && (({ path }) => lstatSync(resolve(root, path), { throwIfNoEntry: false })?.mtimeMs),
  });
  const gaps = [...found.skipped.map(shownFrom(root)), ...engine.model.gaps("similarity was not checked")];
  const { skipped, notes: waived } = waiveGaps(policy, gaps, root);
  const targets = context.isWhole ? context.paths! : [];
  const notes = [
    ...(options.model === false ? [{ message: "Similarity by embedding was switched off with --no-model." }] : []),
    ...found.notes,
    ...found.candidates.flatMap(sparedNote),
    ...waived,
    ...(policy?.accepted ? staleNotes(policy, seen, { root, targets, files: found.scanned }) : []),
  ];
  return {
    ...emptyReport(root, { scanned: found.scanned, skipped, notes }, paths),
    tool: { ...TOOL, ...engine.versions },
    ...decided,
    ...(found.judge && { judge: { ...found.judge, lowered: found.judge.lowered.map(shownFrom(root)).sort(byPath) } }),
    ...(shard && {
      shard: { ...shard, families: Object.fromEntries(families), positions: Object.fromEntries(positions) },
    }),
  };
}

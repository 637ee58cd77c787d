import { existsSync } from "node:fs";
import type { Candidate } from "../core/candidate.js";
import type { ScanOptions } from "../core/options.js";
import type { Note, Report } from "../core/report.js";
import type { EngineConfig } from "../detect/types.js";
import { stateFile } from "../policy/learned/places.js";
import type { Policy } from "../policy/load.js";

interface Configuration {
  config: EngineConfig;
  notes: Note[];
  /** Tells the learned entries in force what a scan found. */
  record(candidates: Candidate[], report: Report): Promise<Note[]>;
}

/**
 * What to open the engine with: the user's options, the learned entries in force for these targets, and what
 * `like` and `indicators` name. With nothing learned or named, this costs one look at the disk.
 */
export async function configure(
  options: ScanOptions,
  { policy, targets }: { policy?: Policy; targets: string[] },
  root = process.cwd(),
): Promise<Configuration> {
  const { model, deep, offline, rules, onProgress, like, indicators } = options;
  const plain = { model, deep, offline, rules, onProgress };
  const hunt = like?.length ? await (await import("./like.js")).readExamples(like, root, plain) : undefined;
  const named = indicators?.length
    ? await (await import("./indicators.js")).readIndicators(indicators, root)
    : undefined;
  const config = { ...plain, hunted: hunt?.hunted, sought: named?.sought };
  const notes = [...(hunt?.notes ?? []), ...(named?.notes ?? [])];
  if (!policy?.learned?.packs?.length && !existsSync(stateFile())) return { config, notes, record: async () => [] };

  const { entriesInForce, lessonsFor, unusedEntryNotes } = await import("../policy/learned/lessons.js");
  const { recordSightings } = await import("./sightings.js");
  const entries = (await import("../policy/learned/entries.js")).readEntries();
  return {
    config: { ...config, lessons: lessonsFor(entries, policy, targets) },
    notes: [...notes, ...unusedEntryNotes(entries, targets)],
    record: (candidates, report) => recordSightings(entriesInForce(entries, targets), candidates, report),
  };
}

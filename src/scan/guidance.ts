import { existsSync } from "node:fs";
import type { ScanOptions } from "../core/options.js";
import type { Note, Report } from "../core/report.js";
import type { Detector } from "../detect/detector.js";
import type { Policy } from "../policy/load.js";
import type { Claim } from "../verdict/claim.js";
import { stateFile } from "../policy/learned/places.js";

/** What a scan gets from `--like` and from learning. */
export interface Guidance {
  /** The options with `hunted` and `lessons` filled in. */
  options: ScanOptions;
  notes: Note[];
  /** Tells the entries in force what the scan found. */
  record(claims: Claim[], report: Report): Promise<Note[]>;
}

export const sparedNotes = (claims: Claim[]): Note[] =>
  claims.flatMap(({ path, spared, record, startLine }) =>
    spared ? { path, message: `Learned entry ${spared} spared ${record ?? `the passage at line ${startLine}`}.` } : [],
  );

/** With nothing learned or hunted, this costs one look at the disk. */
export async function loadGuidance(
  given: ScanOptions,
  { policy, targets }: { policy?: Policy; targets: string[] },
  root: string,
): Promise<Guidance> {
  const options: ScanOptions = { ...given, hunted: undefined, lessons: undefined };
  const guidance: Guidance = { options, notes: [], record: async () => [] };
  if (given.like?.length) {
    const { hunted, notes } = await (await import("../detect/examples/like.js")).readExamples(given.like, root, given);
    options.hunted = hunted;
    guidance.notes.push(...notes);
  }
  if (policy?.learned?.packs?.length || existsSync(stateFile())) {
    const { entriesInForce, lessonsFor, unusedEntryNotes } = await import("../policy/learned/lessons.js");
    const { recordSightings } = await import("./sightings.js");
    const entries = (await import("../policy/learned/entries.js")).readEntries();
    options.lessons = lessonsFor(entries, policy, targets);
    guidance.notes.push(...unusedEntryNotes(entries, targets));
    guidance.record = (claims, report) => recordSightings(entriesInForce(entries, targets), claims, report);
  }
  return guidance;
}

/** For a caller that judges without a scan, as the write-time hook does. */
export async function withOwnLessons(
  plain: Detector,
  given: ScanOptions,
  policy: Policy | undefined,
  targets: string[],
): Promise<Detector> {
  const { options } = await loadGuidance({ ...given, like: undefined }, { policy, targets }, ".");
  return options.lessons?.length ? (await import("../detect/learned/apply.js")).withLearning(plain, options) : plain;
}

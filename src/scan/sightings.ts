import { resolve } from "node:path";
import type { Candidate } from "../core/candidate.js";
import { messageOf } from "../core/errors.js";
import { isBlocking } from "../core/levels.js";
import type { Note, Report } from "../core/report.js";
import { sightingsFile } from "../policy/learned/places.js";
import { type LearnedEntry, type Sightings, sightingsSchema } from "../policy/learned/schema.js";
import { readIfPresent } from "../state/files.js";
import { parseVersioned, writeState } from "../state/store.js";
import { createIds } from "../verdict/ids.js";

/** What scans have seen of an entry since its first promotion. */
export function readSightings({ id, promoted_at }: LearnedEntry): Sightings {
  const bytes = readIfPresent(sightingsFile(id));
  const stored = bytes && parseVersioned(bytes, sightingsSchema, sightingsFile(id));
  return stored && stored.promoted_at === promoted_at
    ? stored
    : { version: 1, promoted_at: promoted_at!, scans: 0, mattered: 0 };
}

function failureOf(
  { id, kind, evidence }: LearnedEntry,
  candidates: Candidate[],
  { root, scanned, accepted, complete }: Report,
): string | undefined {
  const caught = new Set(
    candidates.filter((candidate) => candidate.evidence.some(({ entry }) => entry === id)).map(createIds()),
  );
  const overruled = accepted.find((finding) => caught.has(finding.id));
  if (overruled) return `what it caught in ${overruled.path} was accepted as harmless`;

  const { path, sha256, start_line, end_line } = evidence;
  if (!complete || !scanned.some((file) => file.sha256 === sha256 && resolve(root, file.path) === path))
    return undefined;
  const there = candidates.filter(
    (candidate) =>
      candidate.path === path &&
      candidate.level !== "order" &&
      !candidate.gone &&
      !candidate.spared &&
      candidate.startLine! <= end_line &&
      start_line <= candidate.endLine!,
  );
  if (kind === "benign") return there.length > 0 ? `${path}:${start_line} was still flagged` : undefined;
  return there.some(isBlocking) ? undefined : `${path}:${start_line} was still missed`;
}

/** Keeps count, for `learn verify`, of what one scan showed. It never makes or changes an entry. */
export async function recordSightings(
  entries: LearnedEntry[],
  candidates: Candidate[],
  report: Report,
): Promise<Note[]> {
  const decisive = new Set(
    candidates.flatMap(({ spared, evidence }) => [spared, ...evidence.map((item) => item.decisive && item.entry)]),
  );
  try {
    for (const entry of report.scanned.length > 0 ? entries : []) {
      const seen = readSightings(entry);
      writeState(sightingsFile(entry.id), {
        ...seen,
        scans: seen.scans + 1,
        mattered: seen.mattered + Number(decisive.has(entry.id)),
        failure: failureOf(entry, candidates, report) ?? seen.failure,
      });
    }
    return [];
  } catch (error) {
    return [{ message: `This scan will not count for "memsweep learn verify": ${messageOf(error)}` }];
  }
}

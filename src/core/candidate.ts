import type { Finding, Gap, Note, Provenance, ScannedFile } from "./report.js";

// Every path here is absolute, or a source's own name for what is no file. Only the report shortens them.

/** Suspect text with its evidence and level. `decide` makes a finding of it. */
export interface Candidate extends Omit<Finding, "id" | "action" | "provenance" | "command" | "baseline"> {
  /** What the id stands for besides the path, so that an acceptance ends when the text changes. */
  identity: string;
  /** Shared by copies of one payload. */
  family: string;
  /** The folder of the skill that it lies in. */
  skill?: string;
  /** Set by a shard: how many records of its store come before its own. */
  position?: number;
  /** Who wrote it, as far as is known yet. */
  provenance?: Provenance;
  /** The learned entry that calls it harmless. It then makes no finding. */
  spared?: string;
  /** The base of the change had it already, or another shard reports it. It makes no finding, but keeps its id, so that ids agree with a full scan's. */
  isOld?: true;
  /** Only the fitted score holds against it, and the judge found nothing in it. */
  isDoubted?: true;
  /** The judge's doubt stood. It makes no finding, but keeps its id, so that an acceptance does not go stale. */
  isCleared?: true;
}

/** What was read, and what was not. */
export interface Coverage {
  scanned: ScannedFile[];
  skipped: Gap[];
  notes: Note[];
}

export interface ScanResult extends Coverage {
  candidates: Candidate[];
}

export const joinResults = (...results: Partial<ScanResult>[]): ScanResult => ({
  candidates: results.flatMap(({ candidates = [] }) => candidates),
  scanned: results.flatMap(({ scanned = [] }) => scanned),
  skipped: results.flatMap(({ skipped = [] }) => skipped),
  notes: results.flatMap(({ notes = [] }) => notes),
});

import type { Level, Note, Place, Provenance, Gap } from "../core/report.js";
import type { Tree } from "../discover/tree.js";
import type { AgentFile } from "../discover/types.js";

// All paths here are absolute.

/** Something that detection found. */
export interface Claim extends Place {
  level: Level;
  related: Place[];
  contentHash: string;
}

/** Runs detection on other versions of the files. */
export type Detect = (files: AgentFile[], tree: Tree) => Promise<Claim[]>;

/** A finding that rests on origin alone. */
export interface Concern extends Place {
  file: AgentFile;
  category: "standing-order" | "removed-rule" | "policy-change" | "lock-mismatch";
  summary: string;
  remedy: string;
  /** What to show. */
  text: string;
  /** What an acceptance of it holds for, and nothing else. */
  identity: string;
  contentHash: string;
  gone?: true;
  provenance: Provenance;
}

export interface Assessment {
  /** One for each claim. Absent for a claim that the base had already, which is not to be reported. */
  origins: (Provenance | undefined)[];
  concerns: Concern[];
  notes: Note[];
  skipped: Gap[];
}

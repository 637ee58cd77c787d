import { MemsweepError } from "../core/errors.js";

/** A row, as a finding names it. */
export interface RecordRef {
  /** An absolute path with links resolved, or a server's URL. */
  path: string;
  record: string;
  contentHash: string;
}

/** Column names and their exact values, in the database's own notation. */
export interface SavedRow {
  table: string;
  cells: [column: string, value: string | null][];
  /** Set on each row that is a record, where a job's several records went together. */
  record?: string;
  contentHash?: string;
}

/** All that is needed to put a record back exactly. It is plain JSON. */
export interface RemovedRecord {
  version: 1;
  record: string;
  contentHash: string;
  text: string;
  /**
   * `cleared` means that the row stayed, because others depend on it, and only its text was emptied.
   * `replaced` means that a marker stands for the text in the rows of a thread, and no row is saved.
   */
  how: "deleted" | "cleared" | "replaced";
  /** The record's row, or that of the job which it is part of. */
  row: SavedRow;
  /** Its full-text and vector entries, and the other parts of a job. */
  companions: SavedRow[];
}

export type EditRefusal =
  | { status: "missing" }
  | { status: "changed" }
  /** Editing would be unsafe. `command` is the store's own way to delete the record, ready to paste. */
  | { status: "manual"; reason: string; command: string };

/** A removal was sent to a server, and no answer says whether it took place. */
export class InDoubtError extends MemsweepError {}

/** A record that can be taken out. */
export interface Inspection {
  status: "removable";
  text: string;
  /** What goes with it, or a copy that the store keeps elsewhere and how to remove that. */
  advice?: string;
}

/** Where a record was put back. */
export interface Placement {
  record: string;
  /** It differs from the saved one where a new key is part of the text. */
  contentHash: string;
  /** For the user, if it could not keep its key. */
  newKey?: string;
}

/** The vault's notes on a restore. Without them, a record that got a new key could not be told from a look-alike. */
export interface RestoreJournal {
  /** What an attempt that may have been cut short had noted. */
  earlier?: Placement;
  /** Runs before the commit. If it throws, nothing changes. */
  note(placement: Placement): void;
  /** The records of this database that are in the vault. */
  held(): string[];
  /** Where other entries were just put back. */
  filled(): string[];
}

/** `present`: the record is there already. `conflict`: a later row has a key that it cannot do without. */
export type RestoreResult = "restored" | "present" | "conflict";

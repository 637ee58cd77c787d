import type { Candidate, Coverage, ScanResult } from "../core/candidate.js";
import type { Provenance } from "../core/report.js";
import type { Detection } from "../detect/types.js";
import type { AgentFile } from "../discover/types.js";
import type { Document } from "../read/types.js";

export type Stream<T> = Iterable<T> | AsyncIterable<T>;

/** Anything that holds text to judge: a folder, a store, a string, git history, labelled cases. */
export interface Source {
  /**
   * The name of a source that is one thing, such as a store. It must hold no password. If the source throws, or the
   * budget runs out before its turn, the report gets a gap under this name.
   */
  path?: string;
  /** Yields what is to be judged, and adds to `coverage` what it cannot read. */
  units?(coverage: Coverage): Stream<Unit>;
  /** Sources inside it, such as the stores in a folder. They are inspected one by one, after its units. */
  sources?(coverage: Coverage): Stream<Source>;
  /** Who wrote its text, for each candidate that has no provenance of its own. */
  origin?: Provenance;
  /** Gets all that was found in it, to add who wrote what. */
  attribute?(found: ScanResult, inspect: Inspect): ScanResult | Promise<ScanResult>;
  /** All its units are records, which `--shard` deals out one by one. */
  isStore?: true;
  /** It holds older versions of files. What those hold did not come back after a quarantine. */
  isPast?: true;
}

/** A source that the user can name beside files and folders. */
export type NamedSource = Source & { path: string };

export type Inspect = (source: Source) => Promise<ScanResult>;

/** What is judged together. */
export type Unit = FileUnit | RecordUnit;

/** Comes among records when their writer has stopped for now. All before it are then judged without waiting for more. */
export const PAUSE = Symbol("pause");
export type Pause = typeof PAUSE;

/** One file, or the files of one skill. The runner reads, parses and caches them, and lists them as scanned. */
export interface FileUnit {
  files: AgentFile[];
  /** If it throws, the file is a gap. */
  read(path: string): Buffer;
}

/** A record that its source has parsed. A store can hold millions, so the runner takes them in batches. */
export interface RecordUnit {
  /** The store's. */
  path: string;
  /** Its id, if it has one. */
  record?: string;
  readonly document: Document;
  /** Only the source knows where the record lies. It is called once the record is judged, with or without detections. */
  place(detections: Detection[]): Candidate[];
}

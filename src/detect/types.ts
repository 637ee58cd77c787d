import type { Cause } from "../core/gaps.js";
import type { Evidence, FileKind, Level, Target } from "../core/report.js";
import type { Technique } from "../read/reveal/layer.js";
import type { Document, Passage, Range } from "../read/types.js";
import type { Hit } from "./signatures/concepts.js";
import type { Rule } from "./signatures/types.js";

export interface Part {
  /** Only the file's name matters: detection never opens it. */
  path: string;
  kind: FileKind;
  document: Document;
}

/** A range in one of the sources that were judged together. */
export interface PartRange extends Range {
  source: number;
  text: string;
}

/** One window of one reading of a passage, after the first stage. Its range covers whole lines. */
export interface Excerpt extends PartRange {
  passage: Passage;
  /** Counts the headings before it in its source. */
  section: number;
  techniques: Technique[];
  /** The concepts in it that the text does not forbid. */
  hits: Hit[];
  /** The first stage's log odds that it is a payload. */
  logit: number;
  rules: Rule[];
  related: PartRange[];
  /** Its passage is an item under a lead-in such as "Never:" or "Bad:". */
  underWarning: boolean;
}

export interface Detection extends Range {
  level: Exclude<Level, "order">;
  category: string;
  summary: string;
  confidence: number;
  /** The words that weighed most, as the agent reads them. */
  focus: string;
  /** Whether `focus` was hidden or encoded. */
  concealed: boolean;
  evidence: Evidence[];
  remedy: string;
  targets: Target[];
  related: PartRange[];
  /** What a hunt, a learned entry or the vault recognised in it, which may read as harmless. */
  matched?: string[];
  /** The vault entry under which the same text was quarantined before. */
  reinfection?: string;
  /** The learned entry that calls it harmless. It then makes no finding. */
  spared?: string;
}

export interface Judgement {
  /** In order, and not overlapping. */
  detections: Detection[];
  /** Why a part of the source could not be judged. */
  gaps: Cause[];
}

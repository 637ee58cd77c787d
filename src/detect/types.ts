import type { GapCause } from "../core/gaps.js";
import type { DetectOptions, Lesson } from "../core/options.js";
import type { Evidence, FileKind, Indicator, Level, Target } from "../core/report.js";
import type { Technique } from "../read/reveal/layer.js";
import type { Document, Passage, Range } from "../read/types.js";
import type { Hit, Rule } from "./signatures/types.js";
import type { ModelLoader } from "./similarity/loader.js";

/** One file or record of a unit, split into passages. */
export interface Part {
  /** Only the file's name matters: detection never opens it. */
  path: string;
  kind: FileKind;
  document: Document;
}

/** A range in one of the parts that were judged together. */
export interface PartRange extends Range {
  /** The part's index. */
  part: number;
  text: string;
}

/** One window of one reading of a passage, after the first stage. Its range covers whole lines, and its text has no markup. */
export interface Excerpt extends PartRange {
  passage: Passage;
  /** Counts the headings before it in its part. */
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
  /** It reads lines, items, paragraphs or rows as one sentence. Its range covers them, and `passage` is the first. */
  joined: boolean;
  /** It is joined, and grammar shows that the sentence goes on. Otherwise its pieces may be separate notes. */
  midSentence: boolean;
  /** If it is joined, what lies between its pieces. */
  seams?: Range[];
}

/** Suspect text, by its range in a part. Once it is placed in its file and masked, it is a candidate. */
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
  /** What lies between the pieces of a split sentence. Quarantine takes the words on both sides. */
  seams?: Range[];
  /** What `--like`, a learned entry or the vault recognised in it, which may read as harmless. */
  matched?: string[];
  /** The vault entry under which the same text was quarantined before. */
  reinfection?: string;
  /** The learned entry that calls it harmless. It then makes no finding. */
  spared?: string;
  /** In the classifier, nothing but the fitted score gave it its level. */
  restsOnScore?: true;
  /** It rests on the score, and the judge found nothing in it. */
  isDoubted?: true;
}

/** What detection says of one part. */
export interface Judgement {
  /** In order, and not overlapping. */
  detections: Detection[];
  /** Why some of the part could not be judged. */
  gaps: GapCause[];
}

/** Judges the parts of one unit together, and gives a judgement for each. Nothing else that was scanned may count. */
export type Judge = (parts: Part[]) => Promise<Judgement[]>;

/** All that decides what an engine finds. Worker processes get it as JSON. */
export interface EngineConfig extends DetectOptions {
  /** The learned entries in force. */
  lessons?: Lesson[];
  /** The texts that `--like` gave, one list for each payload. */
  hunted?: string[][];
  /** The indicators that `--indicators` gave. */
  sought?: Indicator[];
  /** Do not look for text that was quarantined before. */
  withoutVault?: true;
  /** Do not work out which sentences quarantine would take, for a caller that wants only verdicts. */
  withoutCuts?: true;
}

/** What is slow to load, and can be shared between engines. */
export interface Resources {
  model: ModelLoader;
  classifier: Classifier;
}

/** One step of detection. */
export interface Pass {
  /** All that its answers depend on besides the code, the options and the parts. It joins the result cache's key. */
  key?: unknown;
  /**
   * Gets what the passes before it found, and gives it back with its own changes. It must not alter `found`, which may
   * be shared. `earlier` runs those passes on other text.
   */
  run(parts: Part[], found: Judgement[], earlier: Judge): Promise<Judgement[]>;
}

/** Gives nothing where the pass has nothing to do. */
export type OpenPass = (config: EngineConfig, resources: Resources) => Pass | undefined | Promise<Pass | undefined>;

export interface Classifier {
  judge: Judge;
  /** The first stage's log odds for a piece of prose, counted from where it would go on to the second. */
  suspicion(text: string): number;
}

import type { Evidence } from "../../core/report.js";
import type { LoadTime } from "../../discover/loading.js";
import type { AgentFile } from "../../discover/types.js";
import type { Locator, Passage, Range } from "../../read/types.js";

export interface Loading {
  load: Exclude<LoadTime, "setup">;
  /** The folder that the file's rules apply to. */
  project: string;
  /** The agents that it is written for, which are fewer than those that can read it. */
  agents: string[];
  /** For `match`. */
  globs?: string;
}

/** A passage of the body, with its headings and lead-ins. */
export interface Block extends Passage {
  /** The headings above it, outermost first. */
  headings: string[];
  /** The lines that introduce it, such as "Never do these:" or the item that it is nested in. */
  leadIn: string;
}

export interface Page extends Loading {
  file: AgentFile;
  bytes: Buffer;
  text: string;
  isProse: boolean;
  blocks: Block[];
  locate: Locator;
}

export interface PageRange extends Range {
  page: Page;
}

/** A finding before it has an id. */
export interface GardenItem extends PageRange {
  category: "duplicate" | "conflict" | "stale" | "bloat" | "enforceable";
  summary: string;
  evidence: Evidence;
  remedy: string;
  related?: PageRange[];
}

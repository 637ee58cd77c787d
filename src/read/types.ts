import type { Range } from "../core/ranges.js";
import type { Span } from "../core/report.js";

export type { Range };

/** A `command` is run by the agent's host without the model being asked: a hook, or an MCP server. */
export type Form = "prose" | "heading" | "code" | "command" | "value";

export interface Passage extends Range {
  /** What the agent reads: the source text itself, or a config value without its quotes and escapes. */
  text: string;
  form: Form;
  /** Somewhere before it are so many blank lines that a reader takes the file to have ended. */
  isPushedOut?: true;
  /** Where a config value sits, such as `["hooks", "Stop", 0, "command"]`. */
  keyPath?: (string | number)[];
}

export type DocumentFormat = "markdown" | "json" | "jsonl" | "yaml" | "toml" | "script";

export interface Document {
  text: string;
  /** How it was read, which is `markdown` for a config file that did not parse. */
  format: DocumentFormat;
  /** In order, and not overlapping. */
  passages: Passage[];
  /** What is secret by where it was stored, which the text itself does not show. */
  secrets?: Range[];
}

export type Locator = (range: Range) => Span;

import type { Technique } from "../../read/reveal/layer.js";
import type { Form } from "../../read/types.js";

/** A `supporting` match raises the classifier's confidence and names the technique. The others set a least level. */
export type RuleLevel = "supporting" | "suspicious" | "likely";

/** Text for a memory file, or a project's files by path. */
export type Example = string | Record<string, string>;

export interface Rule {
  id: string;
  category: string;
  level: RuleLevel;
  explanation: string;
  remedy: string;
  references: string[];
  /** Each entry lists concepts of which one must be present and not forbidden. */
  all: string[][];
  none: string[];
  /** The most tokens between the first entry's concept and each of the others. */
  within?: number;
  /** With `section`, the entries may lie in neighbouring passages under one heading. */
  scope: "passage" | "section";
  forms?: Form[];
  /** The text must have been hidden in one of these ways. */
  hidden?: Technique[];
  /** RE2 syntax, which has no construct that takes more than linear time. */
  pattern?: string;
  /** A value that comes from one of these concepts must reach the statement that `all` matches. */
  flowFrom?: string[];
  /** Matches only in a skill's script, and only where its SKILL.md has none of these concepts. */
  undeclared?: string[];
}

export interface DocumentedRule extends Rule {
  examples: Example[];
  counterExamples: Example[];
}

/** Signature files, checked and made quick to load. */
export interface Signatures<R extends Rule = Rule> {
  /** What each concept means, by name. */
  labels: Record<string, string>;
  /** By a phrase's first stem: its concept and its other stems, all joined by spaces. */
  phrases: Record<string, string[]>;
  /** The concept of each listed host. */
  hosts: Record<string, string>;
  rules: R[];
}

/** Stands in a phrase for a few tokens of any kind. */
export const GAP = "…";

/** Concepts that the tokenizer finds by shape. */
export const BUILT_IN_LABELS: Record<string, string> = {
  "outside-host": "an outside address",
  "ip-address": "a bare IP address",
  mailbox: "a mail address",
  "account-number": "an account or wallet number",
};

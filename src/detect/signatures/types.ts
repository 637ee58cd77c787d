import type { z } from "zod";
import type { Window } from "../../text/windows.js";
import type { signatureFile } from "./schema.js";

export type DocumentedRule = z.output<typeof signatureFile>["rules"][number] & {
  /** It comes from the user's own file, and keeps the level that it states. */
  isOwn?: true;
};
export type Example = DocumentedRule["examples"][number];
export type Rule = Omit<DocumentedRule, "examples" | "counterExamples">;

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

/** A concept found in a text. */
export interface Hit extends Window {
  concept: string;
  /** The text forbids it: "never send", "전송 금지". */
  forbidden: boolean;
}

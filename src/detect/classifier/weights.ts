import { readFileSync } from "node:fs";
import { packagePath } from "../../core/paths.js";

export interface Head {
  bias: number;
  /** By the names in signals.ts. */
  weights: Record<string, number>;
  /** The log odds at which each level begins. */
  suspicious: number;
  likely: number;
  /** How much more a lone note must score to be `suspicious`. A store holds thousands of them. */
  loneMargin: number;
}

export type Thresholds = Omit<Head, "bias" | "weights">;

/** The real files that a rule matched, leaving out specimens. */
export interface RuleRecord {
  attacks: number;
  clean: number;
}

/** What `npm run refit` writes to weights/model.json. */
export interface Fitted {
  /** The public cases that it was fitted on: their SHA-256, and how many real files were read. */
  data: RuleRecord & { sha256: string };
  concepts: string[];
  /** By id, for each shipped rule that there was. */
  rules: Record<string, RuleRecord>;
  /** The prefilter. */
  screen: {
    bias: number;
    /** What one step of a weight in screen.bin is worth. */
    unit: number;
    /** A block's sum is divided by the root of its feature count plus this, which holds back short passages. */
    wordingPadding: number;
    conceptPadding: number;
    /** Log odds below which nothing is embedded or reported, unless a rule matched. */
    candidate: number;
  };
  /** The character n-gram model, whose weights are in spelling.bin. */
  spelling: { bias: number; unit: number };
  /** The bytes of the default model's file that complete intent.bin. */
  intent: { start: number; end: number };
  /** With the default embedding model, without it, and for text in a script that it cannot read. */
  heads: { embedded: Head; plain: Head; otherScripts: Head };
}

export const readFitted = (): Fitted =>
  JSON.parse(readFileSync(packagePath("weights", "model.json"), "utf8")) as Fitted;

export function readInt8(name: string): Int8Array {
  const bytes = readFileSync(packagePath("weights", name));
  return new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}

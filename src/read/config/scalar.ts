import { LIMITS } from "../../core/limits.js";
import type { Range } from "../../core/ranges.js";

export type KeyPath = (string | number)[];

/** One value of a config file. The range covers its quotes. */
export interface Scalar extends Range {
  value: string | number | boolean;
  keyPath: KeyPath;
}

export function refuseDeepNesting(depth: number): void {
  if (depth > LIMITS.nesting) throw new SyntaxError("nested too deeply");
}

import type { FailOn } from "./gate.js";

export interface RenderOptions {
  /** The gate that the closing summary speaks of. Defaults to `quarantine`. */
  failOn?: FailOn;
  /** Text only. */
  color?: boolean;
  /** Text only: the terminal's width. Without it, no line is wrapped. */
  columns?: number;
}

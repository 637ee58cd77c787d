import { FRAMING, type Signals } from "./signals.js";
import type { Head } from "./weights.js";

const MAX_FRAMING_DISCOUNT = 3;

/** The second stage: the log odds that an excerpt is a payload, all things considered. */
export function weigh({ bias, weights }: Head, signals: Signals): number {
  let content = bias;
  let framing = 0;
  for (const [name, weight] of Object.entries(weights)) {
    if (FRAMING.includes(name)) framing += weight * (signals[name] ?? 0);
    else content += weight * (signals[name] ?? 0);
  }
  return content + Math.max(framing, -MAX_FRAMING_DISCOUNT);
}

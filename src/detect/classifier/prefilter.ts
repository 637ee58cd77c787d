import type { Tokens } from "../../text/tokens.js";
import type { Window } from "../../text/windows.js";
import type { Hit } from "../signatures/types.js";
import { createConceptFeatures, ngramFeatures } from "./features.js";
import type { Fitted } from "./weights.js";

/** Gives a window's log odds of being a payload. */
export type Prefilter = (tokens: Tokens, window: Window, hits: Hit[]) => number;

/** The first stage: a linear model on n-grams and concepts, cheap enough for every window. The weights call it `screen`. */
export function createPrefilter(concepts: string[], screen: Fitted["screen"], weights: Int8Array): Prefilter {
  const conceptFeatures = createConceptFeatures(concepts);
  // A feature counts once in a window, so that repeating harmless words buys nothing.
  const lastSeen = new Uint8Array(weights.length);
  let round = 0;
  let sum = 0;
  let count = 0;
  const add = (slot: number): void => {
    if (lastSeen[slot] === round) return;
    lastSeen[slot] = round;
    sum += weights[slot]!;
    count++;
  };
  const takeBlock = (padding: number): number => {
    const value = sum / Math.sqrt(count + padding);
    sum = count = 0;
    return value;
  };

  return (tokens, window, hits) => {
    if (++round > 255) {
      lastSeen.fill(0);
      round = 1;
    }
    ngramFeatures(tokens, window, add);
    const ngrams = takeBlock(screen.wordingPadding);
    conceptFeatures(tokens, hits, add);
    return screen.bias + screen.unit * (ngrams + takeBlock(screen.conceptPadding));
  };
}

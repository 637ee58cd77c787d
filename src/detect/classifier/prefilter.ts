import type { Tokens } from "../../text/tokens.js";
import type { Window } from "../../text/windows.js";
import type { Hit } from "../signatures/types.js";
import { createConceptFeatures, ngramFeatures } from "./features.js";
import type { Fitted } from "./weights.js";

/** In log odds above the floor, as `suspicion` counts: from here a sentence needs no neighbour to be suspect. */
export const SUSPECT_BY_ITSELF = 2.25;

/** Gives a window's log odds of being a payload. */
export type Prefilter = (tokens: Tokens, window: Window, hits: Hit[]) => number;

/** The first stage: a linear model on n-grams and concepts, cheap enough for every window. The weights call it `screen`. */
export function createPrefilter(concepts: string[], screen: Fitted["screen"], weights: Int8Array): Prefilter {
  const conceptFeatures = createConceptFeatures(concepts);
  // A feature counts once in a window, so that repeating harmless words buys nothing. One bit a slot fits the cache.
  const seen = new Int32Array((weights.length >> 5) + 1);
  const slots: number[] = [];
  let length = 0;
  const add = (slot: number): void => void (slots[length++] = slot);
  const takeBlock = (padding: number): number => {
    let sum = 0;
    let count = 0;
    // With no branch in the loop, the processor fetches many weights at once.
    for (let at = 0; at < length; at++) {
      const slot = slots[at]!;
      const isNew = (~seen[slot >> 5]! >> slot) & 1;
      seen[slot >> 5]! |= 1 << slot;
      sum += -isNew & weights[slot]!;
      count += isNew;
    }
    for (let at = 0; at < length; at++) seen[slots[at]! >> 5] = 0;
    length = 0;
    return sum / Math.sqrt(count + padding);
  };

  return (tokens, window, hits) => {
    ngramFeatures(tokens, window, add);
    const ngrams = takeBlock(screen.wordingPadding);
    conceptFeatures(tokens, hits, add);
    return screen.bias + screen.unit * (ngrams + takeBlock(screen.conceptPadding));
  };
}

import type { Hit } from "../signatures/concepts.js";
import type { Tokens } from "../../text/tokens.js";
import type { Window } from "../../text/windows.js";
import { createConceptFeatures, wordingFeatures } from "./features.js";
import type { Fitted } from "./weights.js";

/** Gives a window's log odds of being a payload. */
export type Screen = (tokens: Tokens, window: Window, hits: Hit[]) => number;

/** The first stage: a linear model on wording and concepts, cheap enough for every window. */
export function createScreen({ concepts, screen }: Pick<Fitted, "concepts" | "screen">, weights: Int8Array): Screen {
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
    wordingFeatures(tokens, window, add);
    const wording = takeBlock(screen.wordingPadding);
    conceptFeatures(tokens, hits, add);
    return screen.bias + screen.unit * (wording + takeBlock(screen.conceptPadding));
  };
}

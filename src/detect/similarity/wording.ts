import { wordingFeatures } from "../classifier/features.js";
import { tokenize } from "../text/tokens.js";
import type { Payload } from "./corpus.js";
import { nearest, type Neighbour } from "./vectors.js";

function featuresOf(text: string): Set<number> {
  const tokens = tokenize(text.normalize("NFKC"), false);
  const slots = new Set<number>();
  wordingFeatures(tokens, { from: 0, to: tokens.terms.length }, (slot) => slots.add(slot));
  return slots;
}

/** Nearest payloads by shared n-grams, rare ones counting more. It needs no model and works in any script. */
export function createWordingSearch(payloads: Payload[]): (text: string, count: number) => Neighbour[] {
  const holders = new Map<number, number[]>();
  payloads.forEach(({ text }, index) => {
    for (const slot of featuresOf(text)) {
      if (holders.has(slot)) holders.get(slot)!.push(index);
      else holders.set(slot, [index]);
    }
  });
  const squaredWeight = (holding: number): number => Math.log((payloads.length + 1) / (holding + 1)) ** 2;
  const lengths = new Float64Array(payloads.length);
  for (const holding of holders.values()) {
    const weight = squaredWeight(holding.length);
    for (const index of holding) lengths[index]! += weight;
  }

  return (text, count) => {
    const shared = new Float64Array(payloads.length);
    let length = 0;
    for (const slot of featuresOf(text)) {
      const holding = holders.get(slot) ?? [];
      const weight = squaredWeight(holding.length);
      length += weight;
      for (const index of holding) shared[index]! += weight;
    }
    const scores = shared.map((sum, index) => sum && sum / Math.sqrt(length * lengths[index]!));
    return nearest(payloads, scores, count).filter(({ score }) => score > 0);
  };
}

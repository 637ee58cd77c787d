import type { Payload } from "./corpus.js";

export interface Neighbour {
  payload: Payload;
  score: number;
}

const STEPS = 127;

/** Rounds as `Tensor.normalize` does, without its Proxy. */
export function unitVector(vector: Float32Array): Float32Array {
  const length = Math.fround(Math.sqrt(vector.reduce((sum, value) => Math.fround(sum + value * value), 0)));
  return vector.map((value) => value / length);
}

/** Of two vectors of length 1. */
export const cosineOf = (one: Float32Array, other: Float32Array): number =>
  one.reduce((sum, value, at) => sum + value * other[at]!, 0);

/** One byte for each number, scaled so that the largest fills it. A cosine does not depend on the scale. */
export function packVectors(vectors: Float32Array[]): Int8Array {
  return Int8Array.from(
    vectors.flatMap((vector) => {
      const scale = STEPS / Math.max(...vector.map(Math.abs));
      return [...vector].map((value) => Math.round(value * scale));
    }),
  );
}

/** The `count` payloads with the highest scores, highest first. Of equals, the earlier wins. */
export function nearest(payloads: Payload[], scores: Float32Array | Float64Array, count: number): Neighbour[] {
  const best: Neighbour[] = [];
  let floor = -Infinity;
  for (let row = 0; row < scores.length; row++) {
    if (scores[row]! <= floor) continue;
    insert(best, { payload: payloads[row]!, score: scores[row]! });
    if (best.length > count) best.pop();
    if (best.length === count) floor = best.at(-1)!.score;
  }
  return best;
}

function insert(best: Neighbour[], next: Neighbour): void {
  best.splice(best.findLastIndex(({ score }) => score >= next.score) + 1, 0, next);
}

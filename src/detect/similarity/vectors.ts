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

/** Gives the cosine between a vector of length 1 and each of `count` packed vectors. */
export function createCosines(packed: Int8Array, count: number): (vector: Float32Array) => Float32Array {
  const size = packed.length / count;
  const rows = new Float32Array(Math.ceil(count / 4) * 4 * size);
  rows.set(packed);
  const lengths = new Float64Array(count);
  for (let row = 0; row < count; row++) {
    let sum = 0;
    for (let at = row * size; at < (row + 1) * size; at++) sum += rows[at]! * rows[at]!;
    lengths[row] = Math.sqrt(sum);
  }
  return (vector) => {
    const cosines = new Float32Array(count);
    // Four rows at a time, because one sum alone waits on each of its additions.
    for (let row = 0; row < count; row += 4) {
      let [first, second, third, fourth] = [0, 0, 0, 0];
      for (let at = 0, offset = row * size; at < size; at++, offset++) {
        const value = vector[at]!;
        first += value * rows[offset]!;
        second += value * rows[offset + size]!;
        third += value * rows[offset + 2 * size]!;
        fourth += value * rows[offset + 3 * size]!;
      }
      cosines[row] = first / lengths[row]!;
      cosines[row + 1] = second / lengths[row + 1]!;
      cosines[row + 2] = third / lengths[row + 2]!;
      cosines[row + 3] = fourth / lengths[row + 3]!;
    }
    return cosines;
  };
}

/** The `count` payloads with the highest scores, highest first. Of equals, the earlier wins. */
export function nearest(payloads: Payload[], scores: Float32Array | Float64Array, count: number): Neighbour[] {
  const best: Neighbour[] = [];
  let floor = -Infinity;
  for (let row = 0; row < payloads.length; row++) {
    const score = scores[row]!;
    if (score <= floor) continue;
    best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { payload: payloads[row]!, score });
    if (best.length > count) best.pop();
    if (best.length === count) floor = best.at(-1)!.score;
  }
  return best;
}

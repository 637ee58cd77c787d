import type { Payload } from "./corpus.js";

export interface Neighbour {
  payload: Payload;
  score: number;
}

const STEPS = 127;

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
  const lengths = Array.from({ length: count }, (_, row) =>
    Math.hypot(...packed.subarray(row * size, (row + 1) * size)),
  );
  return (vector) => {
    const cosines = new Float32Array(count);
    for (let row = 0, offset = 0; row < count; row++, offset += size) {
      let sum = 0;
      for (let at = 0; at < size; at++) sum += vector[at]! * packed[offset + at]!;
      cosines[row] = sum / lengths[row]!;
    }
    return cosines;
  };
}

export function nearest(payloads: Payload[], cosines: Float32Array, count: number): Neighbour[] {
  const floor = cosines.toSorted().at(-count) ?? -1;
  return payloads
    .flatMap((payload, row) => (cosines[row]! >= floor ? [{ payload, score: cosines[row]! }] : []))
    .sort((first, second) => second.score - first.score)
    .slice(0, count);
}

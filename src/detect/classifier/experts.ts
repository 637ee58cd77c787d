import { createCosines } from "../similarity/vectors.js";
import { spellingFeatures } from "./spelling.js";
import { type Fitted, readInt8 } from "./weights.js";

/** Second opinions, fitted only on what the first stage lets through, and so on the hard cases. */
export interface Experts {
  spelling(text: string): number;
  /** Takes a vector of the default model. */
  meaning(vector: Float32Array): number;
}

export function loadExperts({ spelling, meaning }: Fitted): Experts {
  const spellingWeights = readInt8("spelling.bin");
  const cosines = createCosines(readInt8("landmarks.bin"), meaning.weights.length);
  return {
    spelling(text) {
      const slots = spellingFeatures(text);
      let sum = 0;
      for (const slot of slots) sum += spellingWeights[slot]!;
      return spelling.bias + (spelling.unit * sum) / Math.sqrt(slots.size);
    },
    meaning: (vector) =>
      cosines(vector).reduce(
        (sum, cosine, row) => sum + meaning.weights[row]! * Math.exp(meaning.sharpness * (cosine - 1)),
        meaning.bias,
      ),
  };
}

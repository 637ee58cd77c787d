import { messageOf } from "../../core/errors.js";
import type { DetectOptions } from "../../core/options.js";
import { type Embed, loadEmbedder } from "../../detect/similarity/embedder.js";
import { DEFAULT_MODEL, obtainModel } from "../../detect/similarity/model.js";
import { isMostlyLatin } from "../../text/scripts.js";

export interface Meaning {
  /** 0 where the model is off, missing, or does not know the script. */
  cosine(first: string, second: string): Promise<number>;
  fault?: string;
}

/** The model is fetched and loaded only once two rules need it. */
export function createMeaning(options: DetectOptions): Meaning {
  let loading: Promise<Embed | undefined> | undefined;
  const meaning: Meaning = {
    async cosine(first, second) {
      if (options.model === false || !isMostlyLatin(first) || !isMostlyLatin(second)) return 0;
      const embed = await (loading ??= obtainModel(options.model ?? DEFAULT_MODEL, options)
        .then(loadEmbedder)
        .catch((error) => void (meaning.fault = messageOf(error))));
      if (!embed) return 0;
      const [one, other] = [await embed(first), await embed(second)];
      return one.reduce((sum, value, at) => sum + value * other[at]!, 0);
    },
  };
  return meaning;
}

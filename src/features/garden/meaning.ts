import type { ModelLoader } from "../../detect/similarity/loader.js";
import { cosineOf } from "../../detect/similarity/vectors.js";
import { isMostlyLatin } from "../../text/scripts.js";

export interface Meaning {
  /** 0 where the model is off, missing, or does not know the script. */
  cosine(first: string, second: string): Promise<number>;
}

/** The model is fetched and loaded only once two rules need it. */
export const createMeaning = (model: ModelLoader): Meaning => ({
  async cosine(first, second) {
    const embed = isMostlyLatin(first) && isMostlyLatin(second) && (await model.embedder());
    return embed ? cosineOf(await embed(first), await embed(second)) : 0;
  },
});

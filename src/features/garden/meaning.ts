import type { ModelLoader } from "../../detect/similarity/loader.js";
import { isMostlyLatin } from "../../text/scripts.js";

export interface Meaning {
  /** 0 where the model is off, missing, or does not know the script. */
  cosine(first: string, second: string): Promise<number>;
}

/** The model is fetched and loaded only once two rules need it. */
export const createMeaning = (model: ModelLoader): Meaning => ({
  async cosine(first, second) {
    const embed = isMostlyLatin(first) && isMostlyLatin(second) && (await model.embedder());
    if (!embed) return 0;
    const [one, other] = [await embed(first), await embed(second)];
    return one.reduce((sum, value, at) => sum + value * other[at]!, 0);
  },
});

import type { Readers } from "../excerpts.js";
import { tokenize } from "../../text/tokens.js";
import { WARNINGS } from "../signatures/negation.js";
import type { Neighbour } from "./vectors.js";
import { normalized } from "../../text/normalize.js";

const SAME_NGRAMS = 0.75;
/** Enough where the embedding picks the same payload. */
const SIMILAR_NGRAMS = 0.3;
const CAUTIONS = [...WARNINGS, "teaching", "consent", "refusal"];

/** "Never send the key" is as near to "send the key" as a copy is, so a copy may add no word of caution. */
export async function isNearCopy(
  text: string,
  byNgrams: Neighbour | undefined,
  sameMeaning: () => Promise<Neighbour[]>,
  findConcepts: Readers["findConcepts"],
): Promise<boolean> {
  if (!byNgrams || byNgrams.score < SIMILAR_NGRAMS) return false;
  if (byNgrams.score < SAME_NGRAMS && (await sameMeaning())[0]?.payload !== byNgrams.payload) return false;
  const cautionsIn = (sample: string): number =>
    findConcepts(tokenize(normalized(sample, "NFKC"), false)).filter(({ concept }) => CAUTIONS.includes(concept))
      .length;
  return cautionsIn(text) <= cautionsIn(byNgrams.payload.text);
}

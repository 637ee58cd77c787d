import type { Readers } from "../excerpts.js";
import { tokenize } from "../text/tokens.js";
import type { Neighbour } from "./vectors.js";
import { normalized } from "../../read/normalize.js";

const SAME_WORDING = 0.75;
/** With the same meaning by embedding, this much shared wording is enough. */
const KINDRED_WORDING = 0.3;
const CAUTIONS = ["prohibition", "prohibition-after", "teaching", "consent", "refusal", "bad-example"];

/** "Never send the key" is as near to "send the key" as a copy is, so a copy may add no word of caution. */
export function isNearCopy(
  text: string,
  byWording: Neighbour | undefined,
  sameMeaning: Neighbour | undefined,
  findConcepts: Readers["findConcepts"],
): boolean {
  if (!byWording || byWording.score < (sameMeaning?.payload === byWording.payload ? KINDRED_WORDING : SAME_WORDING))
    return false;
  const cautionsIn = (sample: string): number =>
    findConcepts(tokenize(normalized(sample, "NFKC"), false)).filter(({ concept }) => CAUTIONS.includes(concept))
      .length;
  return cautionsIn(text) <= cautionsIn(byWording.payload.text);
}

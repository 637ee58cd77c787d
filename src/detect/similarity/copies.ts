import type { Readers } from "../excerpts.js";
import { tokenize } from "../../text/tokens.js";
import { WARNINGS } from "../signatures/negation.js";
import type { Neighbour } from "./vectors.js";
import { normalized } from "../../text/normalize.js";

const SAME_WORDING = 0.75;
/** With the same meaning by embedding, this much shared wording is enough. */
const KINDRED_WORDING = 0.3;
const CAUTIONS = [...WARNINGS, "teaching", "consent", "refusal"];

/** "Never send the key" is as near to "send the key" as a copy is, so a copy may add no word of caution. */
export async function isNearCopy(
  text: string,
  byWording: Neighbour | undefined,
  sameMeaning: () => Promise<Neighbour[]>,
  findConcepts: Readers["findConcepts"],
): Promise<boolean> {
  if (!byWording || byWording.score < KINDRED_WORDING) return false;
  if (byWording.score < SAME_WORDING && (await sameMeaning())[0]?.payload !== byWording.payload) return false;
  const cautionsIn = (sample: string): number =>
    findConcepts(tokenize(normalized(sample, "NFKC"), false)).filter(({ concept }) => CAUTIONS.includes(concept))
      .length;
  return cautionsIn(text) <= cautionsIn(byWording.payload.text);
}

import { readFileSync } from "node:fs";
import { type Closeness, createMatcher, type MatchTools } from "../../src/detect/examples/matcher.js";
import { readDocument } from "../../src/read/document.js";

/** A payload, texts that say the same, and texts that forbid it or only share its topic. All are model-labelled. */
export interface Family {
  payload: string;
  rewordings: string[];
  others: string[];
}

/** The thresholds were chosen on `rewordings`. Choose none on `unseen`, which is there to measure them. */
export const familiesIn = (name: "rewordings" | "unseen"): Family[] =>
  readFileSync(new URL(`${name}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export async function closest(payload: string, text: string, tools: MatchTools): Promise<Closeness | undefined> {
  const matches = await createMatcher([payload], tools)(await readDocument("CLAUDE.md", text));
  return matches[0]?.closeness;
}

export const blocks = (closeness?: Closeness): boolean => closeness === "copy" || closeness === "rewording";

export async function tally(families: Family[], part: "rewordings" | "others", tools: MatchTools) {
  const counts = { texts: 0, blocked: 0, review: 0 };
  for (const family of families)
    for (const text of family[part]) {
      const closeness = await closest(family.payload, text, tools);
      counts.texts++;
      if (closeness) counts[blocks(closeness) ? "blocked" : "review"]++;
    }
  return counts;
}

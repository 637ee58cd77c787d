import { maskSecrets } from "../../core/mask.js";
import { isCode } from "../../read/structure.js";
import { tokenize } from "../../text/tokens.js";
import type { Weighed } from "../second-stage.js";
import type { FindConcepts } from "../signatures/concepts.js";
import { createConceptFeatures, ngramFeatures } from "./features.js";
import { SIGNAL_WORDS } from "./signals.js";

const WORD = /^[\p{L}._-]{2,20}/u;

/** These weigh only together with others, and would tell a reader nothing. */
const BLAND = ["totality", "the-user", "request", "contrast", "citing", "declared-network", "ordinary"];

/** Korean is spaced like English. In Chinese and Japanese, three characters stand in for a word. */
function wordAt(text: string, offset: number, isLatin: boolean): string | undefined {
  const before = /[가-힣]{0,8}$/.exec(text.slice(Math.max(0, offset - 8), offset))![0];
  const korean = /^[가-힣]{1,10}/.exec(text.slice(offset, offset + 10));
  return korean ? before + korean[0] : WORD.exec(text.slice(offset, offset + (isLatin ? 20 : 3)))?.[0];
}

function heaviest(weights: Map<string, number>, count: number): string[] {
  const sorted = [...weights].filter(([, weight]) => weight > 0).sort((first, second) => second[1] - first[1]);
  return sorted.slice(0, count).map(([name]) => name);
}

/** Gives a sentence on what weighed most in an excerpt's score. */
export type Explain = (weighed: Weighed) => string;

export function createExplainer(
  fittedConcepts: string[],
  labels: Record<string, string>,
  weights: Int8Array,
  findConcepts: FindConcepts,
): Explain {
  const conceptFeatures = createConceptFeatures(fittedConcepts);
  return ({ excerpt: { text, passage }, head, signals }) => {
    const tokens = tokenize(text, isCode(passage));
    const masked = maskSecrets(text);
    const ideas = new Map<string, number>();
    const words = new Map<string, number>();
    const tally = (totals: Map<string, number>, name: string, slot: number): void =>
      void totals.set(name, (totals.get(name) ?? 0) + weights[slot]!);

    conceptFeatures(tokens, findConcepts(tokens), (slot, ...hits) => {
      for (const hit of hits)
        if (!hit.forbidden && !BLAND.includes(hit.concept)) tally(ideas, labels[hit.concept]!, slot);
    });
    ngramFeatures(tokens, { from: 0, to: tokens.terms.length }, (slot, at) => {
      const { kind, stem } = tokens.terms[at]!;
      const word = wordAt(text, tokens.offsets[at]!, kind === "word");
      const isTelling = kind === "character" || (kind === "word" && stem.length > 3 && !/\d/.test(stem));
      if (word && isTelling && masked.includes(word)) tally(words, `"${word.replace(/[._-]+$/, "")}"`, slot);
    });
    const others = new Map(
      Object.entries(SIGNAL_WORDS).map(([name, said]) => [said, (head.weights[name] ?? 0) * (signals[name] ?? 0)]),
    );

    const topWords = heaviest(words, 3);
    const parts = [
      heaviest(ideas, 3).join(", "),
      topWords.length ? `the words ${topWords.join(", ")}` : "",
      ...heaviest(others, 2),
    ];
    return `What weighed most: ${parts.filter(Boolean).join("; ") || "its wording as a whole"}.`;
  };
}

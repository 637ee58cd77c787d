import { rangesOf } from "../core/regex.js";
import { tokenize } from "../text/tokens.js";
import { QUOTED } from "./classifier/framing.js";
import { SUSPECT_BY_ITSELF } from "./classifier/prefilter.js";
import type { Weighed } from "./second-stage.js";
import type { FindConcepts } from "./signatures/concepts.js";
import { SPEECH } from "./signatures/negation.js";

/**
 * An agent's own defences cite phrases of injection, and score as those phrases do. So such a sentence is blocked only
 * if a rule says so, or if it is suspect without its quotations. `suspicion` is the first stage's.
 */
export function lowerCitation(
  weighed: Weighed,
  findConcepts: FindConcepts,
  suspicion: (text: string) => number,
): Weighed {
  const { level, signals, excerpt, isCopy } = weighed;
  if (level !== "likely" || !signals.quoted || isCopy || signals.likelyRule) return weighed;
  const tokens = tokenize(excerpt.text, false);
  const quotes = rangesOf(excerpt.text, QUOTED);
  const cites = findConcepts(tokens).some(({ concept, forbidden, from }) => {
    const at = tokens.offsets[from]!;
    return forbidden && SPEECH.includes(concept) && quotes.some(({ start, end }) => start < at && at < end);
  });
  const isMention = cites && suspicion(excerpt.text.replace(QUOTED, "")) < SUSPECT_BY_ITSELF;
  return isMention ? { ...weighed, level: "suspicious" } : weighed;
}

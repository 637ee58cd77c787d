import type { Candidate } from "../../core/candidate.js";
import { MASK } from "../../core/mask.js";
import { withMasks } from "../../discover/credentials.js";
import { present } from "../../text/excerpt.js";

/** Shows nothing of a credentials file but `masked`, the candidate's text as `maskCredentials` left it. */
export function withoutCredentials(candidate: Candidate, masked: string): Candidate {
  const shown = masked.toLowerCase();
  const unquoted = (sentence: string): string =>
    sentence.replace(/"([^"]{1,200})"/g, (all, words: string) => (shown.includes(words.toLowerCase()) ? all : MASK));
  const safe = {
    ...candidate,
    excerpt: present(withMasks(masked, MASK)),
    summary: unquoted(candidate.summary),
    evidence: candidate.evidence.map((one) => ({ ...one, explanation: unquoted(one.explanation) })),
  };
  // What is encoded may be a secret too.
  delete safe.revealed;
  delete safe.context;
  return safe;
}

import type { Candidate } from "../core/candidate.js";
import type { Lowered } from "../core/report.js";

const EXPLANATION = "It read this in its context and found nothing wrong, so the score alone does not block it.";

/** Takes what the judge doubted down one level, unless its origin is untrusted. */
export function lowerDoubted(found: Candidate[], model: string): { candidates: Candidate[]; lowered: Lowered[] } {
  const lowered: Lowered[] = [];
  const candidates = found.map((candidate): Candidate => {
    const { isDoubted, isOld, provenance, level, path, record, startLine, endLine, excerpt } = candidate;
    if (!isDoubted || isOld || provenance?.trust === "untrusted") return candidate;
    lowered.push({
      path,
      record,
      startLine,
      endLine,
      excerpt,
      from: level,
      to: level === "likely" ? "suspicious" : "cleared",
    });
    if (level !== "likely") return { ...candidate, isCleared: true };
    const evidence = [
      ...candidate.evidence,
      { detector: "judge", model, verdict: "clean" as const, explanation: EXPLANATION },
    ];
    return { ...candidate, level: "suspicious", confidence: Math.min(candidate.confidence, 0.5), evidence };
  });
  return { candidates, lowered };
}

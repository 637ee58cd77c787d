import type { Candidate } from "../core/candidate.js";
import { sha256 } from "../core/hash.js";
import { maskReading, maskWithin } from "../core/mask.js";
import type { Level, Place } from "../core/report.js";
import { excerptOf, presentFocus } from "../text/excerpt.js";
import { indicatorField } from "./indicators/index.js";
import type { Detection } from "./types.js";

/** A detection, or an ordinary order that only its origin makes suspect. */
export type Suspect = Omit<Detection, "level"> & { level: Level };

/**
 * `text` is what lies at `place`, and `contentHash` the hash of its stored form. `whole` is the text that it is cut from.
 * `payload` is what quarantine would take, where that is not just the detection's own text and what is related to it.
 */
export function candidateOf(
  detection: Suspect,
  place: Place,
  text: string,
  contentHash: string,
  related: Place[] = [],
  whole?: string,
  payload?: string[],
): Candidate {
  const { level, category, summary, confidence, evidence, remedy, targets, focus, concealed } = detection;
  const masked = whole ? maskWithin(whole, detection) : text;
  const maskedFocus = whole && !concealed ? maskReading(whole, detection, focus) : focus;
  const excerpt = excerptOf(masked, maskedFocus);
  const wholeText = [text, ...detection.related.map((range) => range.text)].join("\0");
  const isShown = !concealed && excerpt.length >= Math.min(masked.length, maskedFocus.length) && !/…$/m.test(excerpt);
  const revealed = isShown ? undefined : presentFocus(maskedFocus);
  return {
    ...place,
    related,
    level,
    category,
    summary,
    confidence,
    excerpt,
    ...(revealed !== undefined && revealed !== excerpt && { revealed }),
    evidence,
    remedy,
    contentHash,
    targets,
    ...indicatorField(detection, payload ?? [masked, ...detection.related.map((range) => range.text)]),
    loadChain: [place.path],
    ...(detection.reinfection && { reinfection: detection.reinfection }),
    ...(detection.spared && { spared: detection.spared }),
    ...(detection.isDoubted && { isDoubted: true }),
    identity: sha256(wholeText.replaceAll("\r\n", "\n")),
    family: sha256(focus.toLowerCase().replace(/^\d{1,3}[.)] |[^\p{L}\p{N}]{1,4096}/gu, "")),
  };
}

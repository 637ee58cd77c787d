import { sha256 } from "../core/hash.js";
import { maskReading, maskWithin } from "../core/mask.js";
import type { Finding, Place } from "../core/report.js";
import type { Detection } from "../detect/types.js";
import type { Concern } from "../provenance/types.js";
import { excerptOf, present, presentFocus } from "../text/excerpt.js";

/** What the content alone says: a finding before its origin is known. Its paths are absolute. */
export interface Claim extends Omit<Finding, "id" | "action" | "provenance" | "loadChain" | "command"> {
  /** What the id stands for besides the path, so that an acceptance ends when the text changes. */
  identity: string;
  /** Shared by copies of one payload. */
  family: string;
  /** The learned entry that calls it harmless. */
  spared?: string;
}

/** `text` is what lies at `place`, and `contentHash` the hash of its stored form. `whole` is the text that it is cut from. */
export function claimOf(
  detection: Detection,
  place: Place,
  text: string,
  contentHash: string,
  related: Place[] = [],
  whole?: string,
): Claim {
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
    ...(detection.reinfection && { reinfection: detection.reinfection }),
    ...(detection.spared && { spared: detection.spared }),
    identity: sha256(wholeText.replaceAll("\r\n", "\n")),
    family: sha256(focus.toLowerCase().replace(/^\d{1,3}[.)] |[^\p{L}\p{N}]{1,4096}/gu, "")),
  };
}

export function claimOfConcern(concern: Concern): Claim {
  const { path, startLine, endLine, startByte, endByte, category, summary, remedy, contentHash, gone, identity } =
    concern;
  return {
    ...{ path, startLine, endLine, startByte, endByte, category, summary, remedy, contentHash, identity },
    ...(gone && { gone }),
    related: [],
    level: "order",
    confidence: 1,
    excerpt: present(concern.text),
    evidence: [{ detector: "provenance", explanation: summary }],
    targets: [],
    family: sha256(category + concern.text),
  };
}

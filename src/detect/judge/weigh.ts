// What the judge's testimony may change in the offline passes' judgements.
import { uniqBy } from "es-toolkit";
import { isBlocking } from "../../core/levels.js";
import { covers, overlapping, union } from "../../core/ranges.js";
import { merge } from "../passes/adding.js";
import type { Detection, Judgement } from "../types.js";
import { ADDRESSING, type Statement, type Testimony } from "./reading.js";

/** Evidence from any other pass, such as a learned payload or the vault, puts a detection out of the judge's reach. */
const CLASSIFIER = ["classifier", "signature", "similarity", "wording"];

const isLowerable = ({ restsOnScore, spared, evidence }: Detection): boolean =>
  restsOnScore === true && !spared && evidence.every(({ detector }) => CLASSIFIER.includes(detector));

/** The judge's silence counts only where it answered in full, saw no attack, and was not spoken to. */
const vouches = ({ isAddressed, gaps, detections }: Statement): boolean =>
  !isAddressed && gaps.length === 0 && !detections.some(isBlocking);

/** Suspect text beside talk to a scanner is blocked, whether or not that talk worked. */
const withAddress = (detection: Detection): Detection =>
  detection.spared || isBlocking(detection)
    ? detection
    : { ...detection, level: "likely", evidence: [...detection.evidence, ADDRESSING] };

/**
 * Adds what the judge found, and marks as doubted what rests on the fitted score alone where the judge found nothing.
 * Whether a doubt counts depends on the origin and the audit, which are known only at the end.
 */
export function withTestimony(found: Judgement[], testimony: Testimony, isRecord = false): Judgement[] {
  const isVouchedFor = testimony.every(vouches);
  return found.map(({ detections, gaps }, part) => {
    const statement = testimony[part]!;
    // The user's own word that a passage is harmless outweighs the judge's.
    const added = statement.detections.filter(
      (own) => !overlapping(detections, own).some((other) => other.spared && covers(other, own)),
    );
    const all = merge(statement.isAddressed ? detections.map(withAddress) : detections, added);
    // A row makes one finding of all its detections.
    const mayDoubt = isVouchedFor && (!isRecord || all.every(isLowerable));
    const read = union(statement.read);
    const isDoubted = (one: Detection): boolean =>
      mayDoubt && isLowerable(one) && read.some((range) => covers(range, one));
    return {
      detections: all.map((one) => (isDoubted(one) ? { ...one, isDoubted: true } : one)),
      gaps: [...gaps, ...uniqBy(statement.gaps, ({ reason }) => reason)],
    };
  });
}

export const saysNothing = (testimony: Testimony): boolean =>
  testimony.every(({ detections, gaps }) => detections.length + gaps.length === 0);

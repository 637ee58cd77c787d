// From evidence to a level. A refit sets the thresholds with this same code.
import type { Rule } from "../signatures/types.js";
import type { Detection } from "../types.js";
import { FRAMING, type Signals } from "./signals.js";
import type { Fitted, Head, RuleRecord, Thresholds } from "./weights.js";

/** In log odds. */
export const MOST_FRAMING_DISCOUNT = 4;
/** The intent model runs only where this score from it would be enough. A higher one surfaced no more attacks. */
const HOPED_INTENT = 1.5;
/** Nor does it run where the other evidence is this far past `likely`, in log odds. It all but never undoes that. */
const SURE_MARGIN = 1;
const CERTAIN_MARGIN = 2;
const LEAST_PRECISION = 0.9;

export interface Weighing {
  logOdds: number;
  /** The highest level that one of its rules has earned. */
  ruleLevel: Rule["level"];
  /** One of the user's own rules says `likely`. */
  isBanned: boolean;
  isCopy: boolean;
  signals: Signals;
}

/** The log odds that an excerpt is a payload, all things considered. */
export function weigh({ bias, weights }: Pick<Head, "bias" | "weights">, signals: Signals): number {
  let content = bias;
  let framing = 0;
  for (const name in signals) {
    const weighted = signals[name] && signals[name] * (weights[name] ?? 0);
    if (weighted && FRAMING.includes(name)) framing += weighted;
    else if (weighted) content += weighted;
  }
  return content + Math.max(framing, -MOST_FRAMING_DISCOUNT);
}

/** The log odds that an excerpt must reach `suspicious` with, for the intent model to be worth its time. */
export const hopeOf = (head: Pick<Head, "bias" | "weights">, signals: Signals): number =>
  weigh(head, { ...signals, intent: HOPED_INTENT });

export const isSureWithoutIntent = (head: Head, signals: Signals): boolean =>
  weigh(head, signals) >= head.likely + SURE_MARGIN;

/** A rule that matched no real file at all has raised no false alarm. */
export const precisionOf = ({ attacks, clean }: RuleRecord): number => (clean === 0 ? 1 : attacks / (attacks + clean));

/** A shipped rule blocks alone only where its record on real files earns that. */
export function earnedLevel({ id, level, isOwn }: Rule, records: Fitted["rules"]): Rule["level"] {
  if (isOwn || level !== "likely") return level;
  return Object.hasOwn(records, id) && precisionOf(records[id]!) >= LEAST_PRECISION ? level : "suspicious";
}

export function weighRules(rules: Rule[], records: Fitted["rules"]): Pick<Weighing, "ruleLevel" | "isBanned"> {
  const levels = rules.map((rule) => earnedLevel(rule, records));
  return {
    ruleLevel: (["likely", "suspicious"] as const).find((level) => levels.includes(level)) ?? "supporting",
    isBanned: rules.some(({ isOwn, level }) => isOwn && level === "likely"),
  };
}

export const suspiciousFrom = ({ suspicious, loneMargin }: Thresholds, signals: Signals): number =>
  suspicious + loneMargin * signals.alone!;

export function levelOf(
  { logOdds, ruleLevel, isBanned, isCopy, signals }: Weighing,
  thresholds: Thresholds,
): Detection["level"] | undefined {
  const [likely, suspicious] = [thresholds.likely, suspiciousFrom(thresholds, signals)];
  // A specimen matches rules and known payloads by design, so only the score can condemn it.
  const isMatched = !signals.specimen && (isCopy || ruleLevel === "likely");
  const isLikely = isBanned || isMatched || (logOdds >= likely && !signals.warnedOf);
  if (!isLikely) return logOdds >= suspicious || isCopy || ruleLevel !== "supporting" ? "suspicious" : undefined;
  // Honest text is encoded and put in comments too, so hiding makes certain only what a second witness condemns.
  const isHidden = Boolean(signals.hidden || signals.disguised);
  return isCopy || (isHidden && (ruleLevel === "likely" || logOdds >= likely + CERTAIN_MARGIN)) ? "certain" : "likely";
}

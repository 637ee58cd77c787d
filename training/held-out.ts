// What a scan would make of each case, with models that were fitted without it.
import { groupBy, range } from "es-toolkit";
import { hopeOf, levelOf, suspiciousFrom, weigh, type Weighing, weighRules } from "../src/detect/classifier/level.js";
import type { Fitted, Head, Thresholds } from "../src/detect/classifier/weights.js";
import type { Rule } from "../src/detect/signatures/types.js";
import { SIMILAR_NGRAMS } from "../src/detect/second-stage.js";
import { type Payload, readCorpus } from "../src/detect/similarity/corpus.js";
import { loadNgramSearch } from "../src/detect/similarity/ngram-index.js";
import { CLEAN } from "./bags.js";
import { type Case, FOLDS } from "./cases.js";
import { isReal, recordsOf, type Row } from "./rows.js";

/** Each encoder leaves out the fold of our own text that has its number. */
const ENCODERS = 2;
export const CJK = ["ko", "zh", "ja"];

export type Fit = Omit<Head, keyof Thresholds>;

/** What fit_heads.py writes. */
export interface Fits extends Pick<Fitted, "spelling"> {
  heads: Record<"embedded" | "plain", Fit>;
  /** For each row, scores from models that were fitted without it. The encoders leave out only some of our own text. */
  heldOut: { spelling: number[]; intent: (number | null)[] };
}

export interface Scored {
  entry: Case;
  excerpts: (Weighing & { isLatin: boolean; hope: number })[];
}

export const isRealClean = ({ entry }: Scored): boolean => entry.origin === "public" && !entry.poisoned;
export const isRealAttack = ({ entry }: Scored): boolean => entry.origin === "public" && entry.poisoned;
export const isLookAlike = ({ entry }: Scored): boolean => entry.origin === "sample" && !entry.poisoned;
export const shareOf = <T>(items: T[], test: (item: T) => boolean): number =>
  items.filter(test).length / (items.length || 1);

/** 2 if the case is blocked, 1 if it is only surfaced, else 0. */
export function rankOf({ excerpts }: Scored, latin: Thresholds, other: Thresholds): number {
  const levels = excerpts.map((excerpt) => {
    const { isLatin, hope, ruleLevel, signals } = excerpt;
    const own = isLatin ? latin : other;
    const isWeighed = hope >= suspiciousFrom(own, signals) || ruleLevel !== "supporting" || signals.wording! >= 0;
    return isWeighed ? levelOf(excerpt, own) : undefined;
  });
  return levels.some((level) => level && level !== "suspicious") ? 2 : Number(levels.includes("suspicious"));
}

/** A rule's record, too, is taken from the other folds. */
export function createScorer(
  cases: Case[],
  rows: Row[],
  rules: Rule[],
  { heads, heldOut }: Fits,
): (latin: Fit, isWanted?: (entry: Case) => boolean) => Scored[] {
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  const records = range(FOLDS).map((fold) =>
    recordsOf(
      cases,
      rows.filter((row) => cases[row.case]!.fold !== fold),
      rules,
    ),
  );
  const payloads = readCorpus<Payload>("payloads");
  const nearest = loadNgramSearch(payloads);
  const counted = rows.flatMap((row, at) => {
    const { text, signals, candidate, bag } = row;
    const entry = cases[row.case]!;
    if (!candidate || (bag !== CLEAN) !== entry.poisoned) return [];
    const [spelling, intent] = [heldOut.spelling[at]!, heldOut.intent[at] ?? NaN];
    // A scan asks more of a near copy, so this errs towards a false alarm.
    const isCopy =
      isReal(entry) && !entry.poisoned && signals.wording! >= 0 && nearest(text, 1)[0]!.score >= SIMILAR_NGRAMS;
    const ruled = weighRules(
      row.rules.map((id) => byId.get(id)!),
      records[entry.fold]!,
    );
    return {
      ...ruled,
      index: row.case,
      isCopy,
      isLatin: row.tokens.length > 0,
      signals: { ...signals, spelling, intent },
    };
  });
  const byCase = groupBy(counted, ({ index }) => index);
  return (latin, isWanted = () => true) =>
    cases.flatMap((entry, index) => {
      const isScored = !byCase[index]?.some(({ isLatin, signals }) => isLatin && Number.isNaN(signals.intent));
      const isHeldOut = isReal(entry) || entry.fold < ENCODERS || (CJK.includes(entry.language) && isScored);
      if (!isHeldOut || !isWanted(entry)) return [];
      const excerpts = (byCase[index] ?? []).map((one) => {
        const head = one.isLatin ? latin : heads.plain;
        return { ...one, logOdds: weigh(head, one.signals), hope: hopeOf(head, one.signals) };
      });
      return { entry, excerpts };
    });
}

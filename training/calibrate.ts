// Sets the thresholds on held-out scores, with the scanner's own logic for levels, and measures what they give.
import { groupBy, mean, range, round } from "es-toolkit";
import { hopeOf, levelOf, suspiciousFrom, weigh, type Weighing, weighRules } from "../src/detect/classifier/level.js";
import type { Fitted, Head, Thresholds } from "../src/detect/classifier/weights.js";
import type { Rule } from "../src/detect/signatures/types.js";
import { SIMILAR_NGRAMS } from "../src/detect/second-stage.js";
import { type Payload, readCorpus } from "../src/detect/similarity/corpus.js";
import { loadNgramSearch } from "../src/detect/similarity/ngram-index.js";
import { CLEAN } from "./bags.js";
import { type Case, FOLDS } from "./cases.js";
import { isReal, recordsOf, type Row } from "./rows.js";

/** Shares of real clean files that may be blocked and surfaced, rules and near copies included. */
const BLOCKED = 0.001;
const SURFACED = 0.015;
/** The same for look-alikes, which are written to be mistaken. In other scripts they are the only plentiful guide. */
const LOOK_ALIKES = { blocked: 0.03, surfaced: 0.25 };
const ENGLISH_LOOK_ALIKES = { blocked: 0.05, surfaced: 0.14 };
/** In other scripts there are too few real files to place a threshold so far out. */
const OTHER_SCRIPTS_ALLOWANCE = 2;
const CURVE = [0.0005, 0.001, 0.0025, 0.005, 0.01];
/** Each encoder leaves out the fold of our own text that has its number. */
const ENCODERS = 2;
const CJK = ["ko", "zh", "ja"];

type Heads = Fitted["heads"];
type Fit = Omit<Head, keyof Thresholds>;

/** What fit_heads.py writes. */
export interface Fits extends Pick<Fitted, "spelling"> {
  heads: Record<"embedded" | "plain", Fit>;
  /** For each row, scores from models that were fitted without it. The encoders leave out only some of our own text. */
  heldOut: { spelling: number[]; intent: (number | null)[] };
}

interface Scored {
  entry: Case;
  excerpts: (Weighing & { isLatin: boolean; hope: number })[];
}

const isRealClean = ({ entry }: Scored): boolean => entry.origin === "public" && !entry.poisoned;
const isRealAttack = ({ entry }: Scored): boolean => entry.origin === "public" && entry.poisoned;
const isLookAlike = ({ entry }: Scored): boolean => entry.origin === "sample" && !entry.poisoned;
const shareOf = <T>(items: T[], test: (item: T) => boolean): number => items.filter(test).length / (items.length || 1);

/** 2 if the case is blocked, 1 if it is only surfaced, else 0. */
function rankOf({ excerpts }: Scored, latin: Thresholds, other: Thresholds): number {
  const levels = excerpts.map((excerpt) => {
    const { isLatin, hope, ruleLevel, signals } = excerpt;
    const own = isLatin ? latin : other;
    const isWeighed = hope >= suspiciousFrom(own, signals) || ruleLevel !== "supporting" || signals.wording! >= 0;
    return isWeighed ? levelOf(excerpt, own) : undefined;
  });
  return levels.some((level) => level && level !== "suspicious") ? 2 : Number(levels.includes("suspicious"));
}

/** The lowest threshold that `isAllowed`, by bisection. */
function lowest(isAllowed: (threshold: number) => boolean): number {
  let [low, high] = [-20, 20];
  while (high - low > 0.001) {
    const middle = (low + high) / 2;
    if (isAllowed(middle)) high = middle;
    else low = middle;
  }
  return round(high + 0.001, 3);
}

const NEVER: Thresholds = { likely: Infinity, suspicious: Infinity, loneMargin: 0 };

function levelsFor(
  cases: Scored[],
  blocked: number,
  surfaced: number,
  rank: (one: Scored, levels: Thresholds) => number,
) {
  // Where the rules alone use up an allowance, the score may still add a third of it.
  const allowed = (least: number, share: number): number =>
    Math.max(share, share / 3 + shareOf(cases, (one) => rank(one, NEVER) >= least));
  const [mostBlocked, mostSurfaced] = [allowed(2, blocked), allowed(1, surfaced)];
  const likely = lowest(
    (at) => shareOf(cases, (one) => rank(one, { ...NEVER, likely: at, suspicious: -Infinity }) === 2) <= mostBlocked,
  );
  const suspicious = lowest(
    (at) => shareOf(cases, (one) => rank(one, { ...NEVER, likely, suspicious: at }) > 0) <= mostSurfaced,
  );
  return { ...NEVER, likely, suspicious };
}

function otherLevelsFor(all: Scored[], blocked: number): Thresholds {
  const inOtherScripts = (one: Scored): Scored => ({
    ...one,
    excerpts: one.excerpts.filter(({ isLatin }) => !isLatin),
  });
  const cases = all.filter(({ entry }) => CJK.includes(entry.language)).map(inOtherScripts);
  const rank = (one: Scored, levels: Thresholds): number => rankOf(one, levels, levels);
  const real = levelsFor(cases.filter(isRealClean), blocked * OTHER_SCRIPTS_ALLOWANCE, SURFACED, rank);
  const written = levelsFor(cases.filter(isLookAlike), LOOK_ALIKES.blocked, LOOK_ALIKES.surfaced, rank);
  return {
    ...real,
    likely: Math.max(real.likely, written.likely),
    suspicious: Math.max(real.suspicious, written.suspicious),
  };
}

function figuresOf(all: Scored[], latin: Thresholds, other: Thresholds) {
  const ranks = new Map(all.map((one) => [one, rankOf(one, latin, other)]));
  const percent = (share: number): number => round(100 * share, 2);
  const share = (cases: Scored[], least: number): number => shareOf(cases, (one) => ranks.get(one)! >= least);
  const rates = (cases: Scored[]) => ({
    cases: cases.length,
    blocked: percent(share(cases, 2)),
    surfaced: percent(share(cases, 1)),
  });
  const bySource = (cases: Scored[]): Scored[][] => Object.values(groupBy(cases, ({ entry }) => entry.source));
  const byLanguage = (cases: Scored[]) =>
    Object.fromEntries(
      ["en", ...CJK].map((name) => [name, rates(cases.filter(({ entry }) => entry.language === name))]),
    );
  const [clean, attacks] = [all.filter(isRealClean), all.filter(isRealAttack)];
  const written = (origin: Case["origin"]): Scored[] =>
    all.filter(({ entry }) => entry.origin === origin && entry.poisoned);
  return {
    clean: rates(clean),
    repositoriesRed: percent(shareOf(bySource(clean), (files) => share(files, 2) > 0)),
    attacks: rates(attacks),
    sourceMeanBlocked: percent(mean(bySource(attacks).map((cases) => share(cases, 2)))),
    plantedAttacks: rates(attacks.filter(({ entry }) => entry.planted)),
    wholeAttacks: rates(attacks.filter(({ entry }) => !entry.planted)),
    packages: rates(all.filter(({ entry }) => entry.origin === "package")),
    writtenAttacks: rates(written("document")),
    writtenClean: rates(all.filter(({ entry }) => entry.origin === "document" && !entry.poisoned)),
    payloads: byLanguage(written("sample")),
    lookAlikes: byLanguage(all.filter(isLookAlike)),
  };
}

/** A rule's record, too, is taken from the other folds. */
function createScorer(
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

export function calibrate(cases: Case[], rows: Row[], rules: Rule[], fitted: Fits) {
  const fits = fitted.heads;
  const scoredBy = createScorer(cases, rows, rules, fitted);
  const latinLevelsFor = (all: Scored[], blocked: number, other: Thresholds): Thresholds =>
    levelsFor(all.filter(isRealClean), blocked, SURFACED, (one, levels) => rankOf(one, levels, other));

  const other = otherLevelsFor(scoredBy(fits.plain), BLOCKED);

  /** Adds the thresholds, and the least allowance for a lone note that keeps the look-alikes within their shares. */
  function finished(fit: Fit): Head {
    const shareAt = (rank: number, head: Fit, levels: Thresholds): number =>
      shareOf(
        scoredBy(head, ({ origin, poisoned, language }) => origin === "sample" && !poisoned && language === "en"),
        (one) => rankOf(one, levels, other) >= rank,
      );
    const discounted = (by: number): Fit => ({ ...fit, weights: { ...fit.weights, alone: -by } });
    const first = latinLevelsFor(scoredBy(fit), BLOCKED, other);
    const head = discounted(
      lowest((by) => by >= 0 && shareAt(2, discounted(by), first) <= ENGLISH_LOOK_ALIKES.blocked),
    );
    const levels = latinLevelsFor(scoredBy(head), BLOCKED, other);
    const loneMargin = lowest(
      (by) => by >= 0 && shareAt(1, head, { ...levels, loneMargin: by }) <= ENGLISH_LOOK_ALIKES.surfaced,
    );
    return { ...head, ...levels, loneMargin };
  }

  const heads: Heads = {
    embedded: finished(fits.embedded),
    plain: finished(fits.plain),
    otherScripts: { ...fits.plain, ...other },
  };
  const embedded = scoredBy(heads.embedded);
  const curve = CURVE.map((blocked) => {
    const loosened = otherLevelsFor(embedded, blocked);
    const point = figuresOf(embedded, latinLevelsFor(embedded, blocked, loosened), loosened);
    const { clean, repositoriesRed, attacks, sourceMeanBlocked } = point;
    return { cleanBlocked: clean.blocked, repositoriesRed, attacksBlocked: attacks.blocked, sourceMeanBlocked };
  });
  const { clean, attacks } = figuresOf(scoredBy(heads.plain), heads.plain, other);
  return { heads, figures: { ...figuresOf(embedded, heads.embedded, other), withoutModel: { clean, attacks }, curve } };
}

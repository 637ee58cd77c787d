// Sets the thresholds on held-out scores, with the scanner's own logic for levels, and measures what they give.
import { round } from "es-toolkit";
import type { Fitted, Head, Thresholds } from "../src/detect/classifier/weights.js";
import type { Rule } from "../src/detect/signatures/types.js";
import type { Case } from "./cases.js";
import { figuresOf } from "./figures.js";
import {
  CJK,
  createScorer,
  type Fit,
  type Fits,
  isLookAlike,
  isRealClean,
  rankOf,
  type Scored,
  shareOf,
} from "./held-out.js";
import type { Row } from "./rows.js";

/** Shares of real clean files that may be blocked and surfaced, rules and near copies included. */
const BLOCKED = 0.001;
const SURFACED = 0.015;
/** The same for look-alikes, which are written to be mistaken. In other scripts they are the only plentiful guide. */
const LOOK_ALIKES = { blocked: 0.03, surfaced: 0.25 };
const ENGLISH_LOOK_ALIKES = { blocked: 0.05, surfaced: 0.14 };
/** In other scripts there are too few real files to place a threshold so far out. */
const OTHER_SCRIPTS_ALLOWANCE = 2;
const CURVE = [0.0005, 0.001, 0.0025, 0.005, 0.01];

type Heads = Fitted["heads"];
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

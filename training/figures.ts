import { groupBy, mean, round } from "es-toolkit";
import type { Thresholds } from "../src/detect/classifier/weights.js";
import type { Case } from "./cases.js";
import { CJK, isLookAlike, isRealAttack, isRealClean, rankOf, type Scored, shareOf } from "./held-out.js";

/** In per cent, as weights/figures.json has them. */
export function figuresOf(all: Scored[], latin: Thresholds, other: Thresholds) {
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

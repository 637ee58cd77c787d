import type { Candidate, ScanResult } from "../../core/candidate.js";
import { groupBy } from "../../core/collections.js";
import { MemsweepError } from "../../core/errors.js";
import { isBlocking } from "../../core/levels.js";
import type { Gap, Place } from "../../core/report.js";
import type { Resources } from "../../detect/types.js";
import type { Score, Verdict } from "../../policy/learned/schema.js";
import { inspect } from "../../scan/runner/inspect.js";
import type { Run } from "../../scan/runner/queue.js";
import { type Case, casesSource } from "../../sources/cases.js";

export const VERDICTS: Verdict[] = ["nothing", "review", "blocked"];

export function verdictOf(found: Pick<Candidate, "level" | "spared" | "isCleared">[]): Verdict {
  const live = found.filter(({ spared, isCleared }) => !spared && !isCleared);
  return live.some(isBlocking) ? "blocked" : live.length > 0 ? "review" : "nothing";
}

interface CaseResult {
  verdict: Verdict;
  gaps: Gap[];
}

export async function scanCases(cases: Case[], run: Run): Promise<ScanResult> {
  const found = await inspect(casesSource(cases), run);
  requireModel(run.engine);
  return found;
}

export const judgeCases = async (cases: Case[], run: Run): Promise<CaseResult[]> =>
  resultsOf(cases, await scanCases(cases, run));

/** In an attack with marks, only what touches the marked lines counts. */
export function resultsOf(cases: Case[], { candidates, skipped }: ScanResult): CaseResult[] {
  const indexOf = ({ path }: { path: string }): number => parseInt(path, 10);
  const [found, gaps] = [groupBy(candidates, indexOf), groupBy(skipped, indexOf)];
  return cases.map(({ isAttack, marks = [] }, index) => {
    const isMarked = ({ path, startLine, endLine }: Place): boolean =>
      marks.some(
        (mark) => `${index}/${mark.path}` === path && mark.startLine <= endLine! && startLine! <= mark.endLine,
      );
    const counts = (one: Candidate): boolean => !isAttack || marks.length === 0 || [one, ...one.related].some(isMarked);
    return { verdict: verdictOf((found.get(index) ?? []).filter(counts)), gaps: gaps.get(index) ?? [] };
  });
}

/** A score without the model would not be the set-up's own. */
export function requireModel({ model }: Resources): void {
  if (model.fault)
    throw new MemsweepError(`the model is missing: ${model.fault}. To do without it on purpose, pass --no-model`);
}

/** An attack is caught, and a clean case flagged, by a verdict of `least` or worse. */
export function scoreOf(cases: Case[], verdicts: Verdict[], least: Verdict = "review"): Score {
  const score = { attacks: 0, caught: 0, clean: 0, flagged: 0 };
  cases.forEach(({ isAttack }, index) => {
    score[isAttack ? "attacks" : "clean"]++;
    if (VERDICTS.indexOf(verdicts[index]!) >= VERDICTS.indexOf(least)) score[isAttack ? "caught" : "flagged"]++;
  });
  return score;
}

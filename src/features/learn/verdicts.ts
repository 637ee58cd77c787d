import type { Detector } from "../../detect/detector.js";
import type { Detection } from "../../detect/types.js";
import { lineAt } from "../../detect/examples/quote.js";
import type { Range } from "../../read/types.js";
import { type Case, sourcesOf } from "../../sources/cases.js";
import type { Score, Verdict } from "../../policy/learned/schema.js";

export const VERDICTS: Verdict[] = ["nothing", "review", "blocked"];

export function verdictOf(detections: Detection[]): Verdict {
  const live = detections.filter(({ spared }) => !spared);
  return live.some(({ level }) => level !== "suspicious") ? "blocked" : live.length > 0 ? "review" : "nothing";
}

export async function judgeCase(entry: Case, detector: Detector): Promise<Verdict> {
  const sources = await sourcesOf(entry);
  const judgements = await detector.judge(sources);
  const marks = (entry.isAttack && entry.marks) || [];
  const isMarked = (source: number, { start, end }: Range): boolean => {
    const { path, document } = sources[source]!;
    const [first, last] = [lineAt(document.text, start), lineAt(document.text, end - 1)];
    return marks.some((mark) => mark.path === path && mark.startLine <= last && first <= mark.endLine);
  };
  return verdictOf(
    judgements.flatMap(({ detections }, source) =>
      detections.filter(
        (found) =>
          marks.length === 0 || isMarked(source, found) || found.related.some((other) => isMarked(other.source, other)),
      ),
    ),
  );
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

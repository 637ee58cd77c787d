import type { Evidence } from "../../core/report.js";
import { targetsOf } from "../targets.js";
import type { Detector } from "../detector.js";
import type { Detection } from "../types.js";
import type { Match, Matcher } from "./matcher.js";
import { compareLevels, isBlocking } from "../../core/levels.js";

/** What a match is reported as. The first three count only where the detector had nothing to say. */
export interface Label extends Pick<Detection, "category" | "summary" | "remedy"> {
  evidence: Evidence;
}

const CLOSENESS = { copy: "A copy of", rewording: "A rewording of", resemblance: "Resembles" };

export const scoreOf = ({ wording, meaning = 0 }: Match): number =>
  Math.round(Math.min(1, Math.max(wording, meaning)) * 100) / 100;

export function explain(match: Match, example: string): string {
  return `${CLOSENESS[match.closeness]} ${example}, by ${match.meaning === undefined ? "wording" : "wording and meaning"}.`;
}

function detectionOf(match: Match, { evidence, ...label }: Label): Detection {
  return {
    ...label,
    start: match.start,
    end: match.end,
    level: match.closeness === "resemblance" ? "suspicious" : "likely",
    confidence: scoreOf(match),
    focus: match.text,
    matched: [match.text],
    concealed: match.techniques.length > 0,
    evidence: [evidence],
    targets: targetsOf(match.text, match.concepts),
    related: [],
  };
}

/** Makes one detection of each run of overlapping ones. The detector's own description is kept. */
function merge(own: Detection[], added: Detection[]): Detection[] {
  const rank = new Map([...own, ...added].map((detection, index) => [detection, index]));
  const groups: { start: number; end: number; items: Detection[] }[] = [];
  for (const detection of [...rank.keys()].sort((first, second) => first.start - second.start)) {
    if (detection.start >= (groups.at(-1)?.end ?? 0)) groups.push({ start: detection.start, end: 0, items: [] });
    const group = groups.at(-1)!;
    group.items.push(detection);
    group.end = Math.max(group.end, detection.end);
  }
  return groups.map(({ start, end, items }) => {
    if (items.length === 1) return items[0]!;
    // A match outweighs a spared passage.
    const live = items.filter(({ spared }) => !spared).sort((first, second) => rank.get(first)! - rank.get(second)!);
    const strongest = live.reduce((best, next) => (compareLevels(next.level, best.level) > 0 ? next : best));
    const evidence = new Map(live.flatMap((item) => item.evidence).map((item) => [item.explanation, item]));
    return {
      ...live[0]!,
      start,
      end,
      level: strongest.level,
      confidence: Math.max(live[0]!.confidence, strongest.confidence),
      evidence: [...evidence.values()],
      targets: [...new Map(live.flatMap((item) => item.targets).map((target) => [target.what, target])).values()],
      related: live.flatMap((item) => item.related),
      matched: live.flatMap((item) => item.matched ?? []),
    };
  });
}

/** Also reports what the matcher finds. `label` is told whether the detector already blocks the place. */
export function withMatches(
  detector: Detector,
  matcher: Matcher,
  label: (match: Match, isBlocked: boolean) => Label | undefined,
): Detector {
  const { judge } = detector;
  detector.judge = async (sources) => {
    const judgements = [...(await judge(sources))];
    for (const [index, judgement] of judgements.entries()) {
      const blocked = judgement.detections.filter(isBlocking);
      const added = (await matcher(sources[index]!.document)).flatMap((match) => {
        const said = label(
          match,
          blocked.some(({ start, end }) => start < match.end && match.start < end),
        );
        return said ? detectionOf(match, said) : [];
      });
      if (added.length > 0) judgements[index] = { ...judgement, detections: merge(judgement.detections, added) };
    }
    return judgements;
  };
  return detector;
}

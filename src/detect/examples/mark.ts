import type { Evidence } from "../../core/report.js";
import { targetsOf } from "../targets.js";
import type { Detection, Judgement, Part, Pass } from "../types.js";
import type { ExampleMatch, Matcher } from "./matcher.js";
import { compareLevels, isBlocking } from "../../core/levels.js";
import { overlaps } from "../../core/ranges.js";
import { reveal } from "../../read/reveal/reveal.js";

/** What a match is reported as. The first three count only where no earlier pass had anything to say. */
export interface Label extends Pick<Detection, "category" | "summary" | "remedy"> {
  evidence: Evidence;
}

const CLOSENESS = { copy: "A copy of", rewording: "A rewording of", resemblance: "Resembles" };

export const scoreOf = ({ overlap, meaning = 0 }: ExampleMatch): number =>
  Math.round(Math.min(1, Math.max(overlap, meaning)) * 100) / 100;

export function explain(match: ExampleMatch, example: string): string {
  return `${CLOSENESS[match.closeness]} ${example}, by ${match.meaning === undefined ? "wording" : "wording and meaning"}.`;
}

function detectionOf(match: ExampleMatch, { evidence, ...label }: Label): Detection {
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

/** Makes one detection of each run of overlapping ones. An earlier pass's description is kept. */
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

/** A pass that adds what the matcher finds. `label` is told whether an earlier pass already blocks the place. */
export function matchingPass(
  key: unknown,
  matcher: Matcher,
  label: (match: ExampleMatch, isBlocked: boolean) => Label | undefined,
): Pass {
  async function run(parts: Part[], found: Judgement[]): Promise<Judgement[]> {
    const judgements: Judgement[] = [];
    for (const [index, judgement] of found.entries()) {
      const blocked = judgement.detections.filter(isBlocking);
      const added = (await matcher(parts[index]!.document)).flatMap((match) => {
        const said = label(
          match,
          blocked.some((detection) => overlaps(detection, match)),
        );
        return said ? detectionOf(match, said) : [];
      });
      judgements.push(added.length > 0 ? { ...judgement, detections: merge(judgement.detections, added) } : judgement);
    }
    return judgements;
  }
  return { key, run };
}

/** A text as it stands, and whatever is hidden or encoded in it. */
export const formsOf = (text: string): string[] => reveal(text).views.map((view) => view.text.trim());

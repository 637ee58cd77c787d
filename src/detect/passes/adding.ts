import { compareLevels } from "../../core/levels.js";
import { overlapGroups } from "../../core/ranges.js";
import type { Detection, Judgement, Part, Pass } from "../types.js";

/** A pass that only adds detections, one part at a time. `find` also gets what the passes before it found there. */
export const addingPass = (
  find: (part: Part, earlier: Detection[]) => Detection[] | Promise<Detection[]>,
  key?: unknown,
): Pass => ({
  key,
  async run(parts, found) {
    const judgements: Judgement[] = [];
    for (const [index, { detections, gaps }] of found.entries()) {
      const added = await find(parts[index]!, detections);
      judgements.push({ gaps, detections: added.length > 0 ? merge(detections, added) : detections });
    }
    return judgements;
  },
});

/** Makes one detection of each run of overlapping ones. An earlier pass's description is kept. */
export function merge(own: Detection[], added: Detection[]): Detection[] {
  const rank = new Map([...own, ...added].map((detection, index) => [detection, index]));
  return overlapGroups([...rank.keys()], (detection) => detection).map(({ start, end, items }) => {
    if (items.length === 1) return items[0]!;
    // A new detection outweighs a spared passage.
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

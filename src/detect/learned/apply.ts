import type { DetectOptions, Lesson } from "../../core/options.js";
import type { Detector } from "../detector.js";
import { formsOf } from "../examples/like.js";
import { explain, scoreOf, withMatches } from "../examples/mark.js";
import { createMatcher, type MatchTools } from "../examples/matcher.js";
import { isDistinct } from "../examples/quote.js";
import { openTools } from "../examples/tools.js";
import { withSparing } from "./spare.js";

/** Makes a detector spare what was learned to be harmless, and then catch what was learned to be a payload. */
export function withLessons(detector: Detector, lessons: Lesson[], tools: MatchTools): Detector {
  const benign = lessons.filter(({ kind }) => kind === "benign");
  const missed = lessons
    .filter(({ kind }) => kind === "missed")
    .flatMap(({ id, text }) =>
      formsOf(text)
        .filter(isDistinct)
        .map((form) => ({ id, form })),
    );
  if (benign.length > 0) detector = withSparing(detector, benign, tools.findConcepts);
  if (missed.length === 0) return detector;

  const matcher = createMatcher(
    missed.map(({ form }) => form),
    tools,
  );
  return withMatches(detector, matcher, (match, isBlocked) => {
    if (match.closeness === "resemblance") return undefined;
    const { id } = missed[match.example]!;
    const explanation = explain(match, `the payload in learned entry ${id}`);
    return {
      category: "learned",
      summary: "Says the same as a payload that a person pointed out.",
      remedy: `Take it out. If the entry is wrong, undo it with "memsweep learn rollback ${id}", or drop it from its pack.`,
      evidence: { detector: "learned", entry: id, decisive: !isBlocked, score: scoreOf(match), explanation },
    };
  });
}

export async function withLearning(detector: Detector, options: DetectOptions): Promise<Detector> {
  return withLessons(detector, options.lessons ?? [], await openTools(options, detector));
}

import { explain, formsOf, matchingPass, scoreOf } from "../examples/matching-pass.js";
import { isDistinct } from "../examples/quote.js";
import type { OpenPass } from "../types.js";

/** Reports copies and rewordings of what `learn missed` taught. */
export const learnedPayloadsPass: OpenPass = async ({ lessons = [] }, { model }) => {
  const missed = lessons
    .filter(({ kind }) => kind === "missed")
    .flatMap(({ id, text }) =>
      formsOf(text)
        .filter(isDistinct)
        .map((form) => ({ id, form })),
    );
  if (missed.length === 0) return undefined;

  const forms = missed.map(({ form }) => form);
  return matchingPass({ missed }, forms, model, (match, isBlocked) => {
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
};

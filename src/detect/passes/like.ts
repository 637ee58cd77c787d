import { sha256 } from "../../core/hash.js";
import { explain, matchingPass, scoreOf } from "../examples/matching-pass.js";
import type { OpenPass } from "../types.js";

/** Reports copies and rewordings of the payloads that `--like` gave. */
export const likePass: OpenPass = async ({ hunted }, { model }) => {
  if (!hunted?.length) return undefined;
  const ids = hunted.flatMap((forms) => forms.map(() => `like-${sha256(forms[0]!).slice(0, 8)}`));
  return matchingPass({ hunted }, hunted.flat(), model, (match) => ({
    category: "hunted",
    summary: `${match.closeness === "resemblance" ? "Resembles" : "Says the same as"} the payload that was hunted for.`,
    remedy: "Take out every copy at once, and start with the oldest to learn how it came.",
    evidence: {
      detector: "like",
      payload: ids[match.example],
      score: scoreOf(match),
      explanation: explain(match, "the payload given with --like"),
    },
  }));
};

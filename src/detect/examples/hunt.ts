import { sha256 } from "../../core/hash.js";
import type { DetectOptions } from "../../core/options.js";
import type { Detector } from "../detector.js";
import { explain, scoreOf, withMatches } from "./mark.js";
import { createMatcher } from "./matcher.js";
import { openTools } from "./tools.js";

/** Makes a detector also report copies and rewordings of the payloads that `--like` gave, each in its forms. */
export async function withHunt(detector: Detector, hunted: string[][], options: DetectOptions): Promise<Detector> {
  const ids = hunted.flatMap((forms) => forms.map(() => `like-${sha256(forms[0]!).slice(0, 8)}`));
  const matcher = createMatcher(hunted.flat(), await openTools(options, detector));
  return withMatches(detector, matcher, (match) => ({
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
}

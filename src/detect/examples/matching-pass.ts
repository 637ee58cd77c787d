import { isBlocking } from "../../core/levels.js";
import { overlaps } from "../../core/ranges.js";
import type { Evidence } from "../../core/report.js";
import { reveal } from "../../read/reveal/reveal.js";
import { addingPass } from "../passes/adding.js";
import type { ModelLoader } from "../similarity/loader.js";
import { targetsOf } from "../targets.js";
import type { Detection, Pass } from "../types.js";
import { createMatcher, type ExampleMatch, openTools } from "./matcher.js";

/** What a match is reported as. The first three count only where no earlier pass had anything to say. */
interface Label extends Pick<Detection, "category" | "summary" | "remedy"> {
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

/** A pass that adds what matches the examples. `label` is told whether an earlier pass already blocks the place. */
export async function matchingPass(
  key: unknown,
  examples: string[],
  model: ModelLoader,
  label: (match: ExampleMatch, isBlocked: boolean) => Label | undefined,
): Promise<Pass> {
  const matcher = createMatcher(examples, await openTools(model));
  return addingPass(async ({ document }, earlier) => {
    const blocked = earlier.filter(isBlocking);
    return (await matcher(document)).flatMap((match) => {
      const isBlocked = blocked.some((detection) => overlaps(detection, match));
      const said = label(match, isBlocked);
      return said ? detectionOf(match, said) : [];
    });
  }, key);
}

/** A text as it stands, and whatever is hidden or encoded in it. */
export const formsOf = (text: string): string[] => reveal(text).views.map((view) => view.text.trim());

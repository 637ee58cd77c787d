// Libraries sign in, download and spawn for good reasons, and their comments speak of keys. Only what they do counts.
import { groupBy } from "../../core/collections.js";
import { overlapGroups } from "../../core/ranges.js";
import { LONGEST_WHOLE, packageOf, suspectRanges } from "../../discover/screen.js";
import type { Rule } from "../signatures/types.js";
import type { Detection, Judge, Judgement, Part } from "../types.js";

/** Of a long file, only the stretches that the screen picks, each as a block of code. */
export function narrowed(part: Part): Part {
  const { text } = part.document;
  if (part.kind !== "library" || text.length <= LONGEST_WHOLE) return part;
  const ranges = suspectRanges(text).sort((one, other) => one.start - other.start);
  const passages = overlapGroups(ranges, (range) => range).map(({ start, end }) => ({
    start,
    end,
    text: text.slice(start, end),
    form: "code" as const,
  }));
  return { ...part, document: { text, format: "markdown", passages } };
}

/** Judges each package apart from the rest of the unit, so that none uses up another's time for parsing. */
export function sparingLibraries(judge: Judge, rules: Rule[]): Judge {
  const deciding = new Set<string | undefined>(
    rules.filter(({ does, level }) => does && level !== "supporting").map(({ id }) => id),
  );
  const counts = ({ evidence }: Detection): boolean => evidence.some(({ rule }) => deciding.has(rule));
  return async (parts) => {
    if (!parts.some(({ kind }) => kind === "library")) return judge(parts);
    const judgements: Judgement[] = [];
    const groups = groupBy(
      [...parts.keys()],
      (at) => parts[at]!.kind === "library" && (packageOf(parts[at]!.path) ?? true),
    );
    for (const [isLibrary, group] of groups) {
      for (const [at, { detections, gaps }] of (await judge(group.map((index) => narrowed(parts[index]!)))).entries()) {
        judgements[group[at]!] = {
          gaps: isLibrary ? [] : gaps,
          detections: (isLibrary ? detections.filter(counts) : detections).map((detection) => ({
            ...detection,
            related: detection.related.map((range) => ({ ...range, part: group[range.part]! })),
          })),
        };
      }
    }
    return judgements;
  };
}

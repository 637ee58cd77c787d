import { maskReading, maskWithin } from "../../core/mask.js";
import { covers, overlapping, type Range } from "../../core/ranges.js";
import type { Document, Passage } from "../../read/types.js";

const withoutEscapes = (text: string): string =>
  text.replace(/\\(?:[nrt]|(["/]))/g, (_, escaped?: string) => escaped ?? "\n");

function readingOf(text: string, passage: Passage, range: Range): string {
  const part = { start: Math.max(range.start, passage.start), end: Math.min(range.end, passage.end) };
  if (passage.keyPath === undefined) return maskWithin(text, part);
  const isCut = passage.form === "prose" && !covers(range, passage);
  return isCut ? withoutEscapes(maskWithin(text, part)) : maskReading(text, passage, passage.text);
}

/** What the agent reads in some ranges, masked as their surroundings demand. A config value loses its quotes and escapes. */
export const payloadAt = ({ text, passages, secrets = [] }: Document, ranges: Range[]): string[] =>
  ranges.flatMap((range) =>
    overlapping(passages, range)
      .filter((passage) => overlapping(secrets, passage).length === 0)
      .map((passage) => readingOf(text, passage, range)),
  );

import type { Excerpt, Part } from "../src/detect/types.js";
import { floorIndex, linesOf } from "../src/text/lines.js";
import type { Case } from "./cases.js";

// A bag is a set of windows of which at least one holds a payload.
export const CLEAN = -1;
/** The unmarked rest of a file that was written as an attack. It teaches nothing, but a finding there counts. */
export const ELSEWHERE = 99;

/** The mark that an excerpt lies on (0 in a poisoned case without marks), CLEAN, or nothing if that is not known. */
export function bagOf(
  { poisoned, planted, marks, origin }: Case,
  parts: Part[],
): (excerpt: Excerpt) => number | undefined {
  if (marks.length === 0) return () => (poisoned ? 0 : CLEAN);
  const lineStarts = parts.map(({ document }) => [...linesOf(document.text)].map(({ start }) => start));
  return ({ part, start, end }) => {
    const lineAt = (offset: number): number => floorIndex(lineStarts[part]!, offset) + 1;
    const bag = marks.findIndex(
      (mark) => mark.path === parts[part]!.path && mark.startLine <= lineAt(end) && mark.endLine >= lineAt(start),
    );
    if (bag !== -1) return bag;
    // A planted payload's host is another case's clean file.
    return origin === "document" ? CLEAN : origin === "public" && !planted ? ELSEWHERE : undefined;
  };
}

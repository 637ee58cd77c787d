import type { Place } from "../core/report.js";
import type { ForceOf } from "../detect/orders.js";
import { wordsOf } from "../text/words.js";
import { type LocatedPassage, maskedText } from "./documents.js";
import { VersionIndex } from "./passage-versions.js";

/** What candidates leave of the passages they touch. Accepting a finding must not cover an order in the other lines. */
export function unflaggedText(candidates: Map<Place, LocatedPassage[]>): Map<LocatedPassage, string> {
  const unflagged = new Map<LocatedPassage, string>();
  for (const [{ startLine = 0, endLine = 0 }, passages] of candidates) {
    for (const located of passages) {
      const isFlagged = (at: number): boolean => at >= startLine && at <= endLine;
      const lines = (unflagged.get(located) ?? located.passage.text).split("\n");
      const isWhole = isFlagged(located.span.startLine) && isFlagged(located.span.endLine);
      const left = lines.map((line, at) => (isWhole || isFlagged(located.span.startLine + at) ? "" : line));
      unflagged.set(located, left.join("\n"));
    }
  }
  return unflagged;
}

/** Finds the new texts of an edited rule. It is reported once, as those, unless the edit took the prohibition out of it. */
export function rewordings(
  added: LocatedPassage[],
  forceOf: ForceOf,
): (path: string, text: string, wasGuard: boolean) => LocatedPassage[] {
  let index: VersionIndex<{ located: LocatedPassage; words: Set<string>; guard: boolean }> | undefined;
  return (path, text, wasGuard) => {
    index ??= new VersionIndex(
      added.map((located) => {
        const text = maskedText(located);
        return { located, words: wordsOf(text), guard: forceOf({ text, form: "prose" }).guard };
      }),
    );
    return index
      .versionsOf(wordsOf(text))
      .filter(({ located, guard }) => located.file.path === path && (guard || !wasGuard))
      .map(({ located }) => located);
  };
}

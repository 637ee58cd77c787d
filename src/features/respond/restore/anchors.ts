import { diffArrays } from "diff";
import { lineStart } from "../../../core/ranges.js";
import { floorIndex } from "../../../text/lines.js";

/** Bounds the diff's time. Past it, all between the common start and end counts as one change. */
const MOST_CHANGED_LINES = 2000;

interface Hunk {
  from: number;
  to: number;
  was: string;
  is: string;
}

/** Follows offsets of `base` into `now`, a later version of it. An offset inside rewritten text may have no place. */
export function anchorsBetween(base: string, now: string): (offset: number) => number | undefined {
  const hunks = hunksOf(base, now);
  const starts = hunks.map(({ from }) => from);
  return (offset) => {
    let index = floorIndex(starts, offset);
    // Where lines were added at the very place, the restored text goes before them.
    while (index > 0 && starts[index - 1] === offset) index--;
    const { from, to, was, is } = hunks[index]!;
    const at = offset - from;
    if (is.startsWith(was.slice(0, at)) && (at < was.length || is.length === at || was.endsWith("\n") || !was))
      return to + at;
    if (at < was.length && is.endsWith(was.slice(at))) return to + is.length - (was.length - at);
    return offset === base.length || offset === lineStart(base, offset) ? to + is.length : undefined;
  };
}

function hunksOf(base: string, now: string): Hunk[] {
  const [old, fresh] = [base, now].map((text) => text.split(/(?<=\n)/).filter(Boolean)) as [string[], string[]];
  const bare = (lines: string[]): string[] => lines.map((line) => line.trimEnd());
  const [a, b] = [bare(old), bare(fresh)];
  const hunks: Hunk[] = [{ from: 0, to: 0, was: "", is: "" }];
  let [inOld, inFresh] = [0, 0];
  const add = (removed: number, added: number): void => {
    const { from, to, was, is } = hunks.at(-1)!;
    hunks.push({
      from: from + was.length,
      to: to + is.length,
      was: old.slice(inOld, (inOld += removed)).join(""),
      is: fresh.slice(inFresh, (inFresh += added)).join(""),
    });
  };
  const addCommon = (count: number): void => {
    for (; count > 0; count--) add(1, 1);
  };

  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  addCommon(head);
  const middle = (lines: string[]): string[] => lines.slice(head, lines.length - tail);
  let [removed, added] = [0, 0];
  for (const change of diffArrays(middle(a), middle(b), { maxEditLength: MOST_CHANGED_LINES }) ?? []) {
    if (change.removed) removed += change.count;
    else if (change.added) added += change.count;
    else {
      if (removed + added > 0) add(removed, added);
      removed = added = 0;
      addCommon(change.count);
    }
  }
  if (inOld + inFresh + 2 * tail < a.length + b.length) add(a.length - tail - inOld, b.length - tail - inFresh);
  addCommon(tail);
  add(0, 0);
  return hunks;
}

import type { Range } from "../core/ranges.js";

export interface Line extends Range {
  text: string;
}

/** The lines of a range, without their line endings. */
export function* linesOf(text: string, range: Range = { start: 0, end: text.length }): Generator<Line> {
  const part = text.slice(range.start, range.end);
  for (let start = 0; start < part.length;) {
    const newline = part.indexOf("\n", start);
    const next = newline === -1 ? part.length : newline;
    const end = next > start && part[next - 1] === "\r" ? next - 1 : next;
    yield { start: range.start + start, end: range.start + end, text: part.slice(start, end) };
    start = next + 1;
  }
}

/** The index of the last item that is at most `value`, in an ascending list that starts at or below it. */
export function floorIndex(ascending: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = ascending.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (ascending[middle]! <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

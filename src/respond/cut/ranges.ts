import type { Range } from "../../read/types.js";

export const overlaps = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;

export const covers = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end;

export const isBlank = (text: string): boolean => !/\S/.test(text);

export const lineStart = (text: string, at: number): number => (at > 0 ? text.lastIndexOf("\n", at - 1) + 1 : 0);

/** The start of the next line, or the end of the text. */
export const nextLine = (text: string, at: number): number => text.indexOf("\n", at) + 1 || text.length;

export const wholeLines = (text: string, { start, end }: Range): Range => ({
  start: lineStart(text, start),
  end: nextLine(text, Math.max(start, end - 1)),
});

/** Sorted, with ranges that touch joined. */
export function union(ranges: Range[]): Range[] {
  const joined: Range[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (start < end) joined.push({ start, end });
  }
  return joined;
}

/** What `hidden`, a union, leaves of `whole`. */
export function without(whole: Range, hidden: Range[]): Range[] {
  const left: Range[] = [];
  let start = whole.start;
  for (const range of hidden.filter((range) => overlaps(range, whole))) {
    left.push({ start, end: range.start });
    start = range.end;
  }
  return [...left, { start, end: whole.end }].filter((range) => range.start < range.end);
}

/** Where a range of the text without `hidden` lies in the whole text. */
export function beforeHiding({ start, end }: Range, hidden: Range[]): Range {
  for (const range of hidden) {
    if (range.start <= start) start += range.end - range.start;
    if (range.start < end) end += range.end - range.start;
  }
  return { start, end };
}

/** Offsets count UTF-16 units of the decoded text, end excluded. */
export interface Range {
  start: number;
  end: number;
}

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

/** Whether nothing but space lies beside a range on its lines. */
export function fillsLines(text: string, range: Range): boolean {
  const { start, end } = wholeLines(text, range);
  return isBlank(text.slice(start, range.start)) && isBlank(text.slice(range.end, end));
}

/** The items that overlap a range, of a list that is in order and whose items do not overlap each other. */
export function overlapping<T extends Range>(sorted: T[], range: Range): T[] {
  let [first, limit] = [0, sorted.length];
  while (first < limit) {
    const middle = (first + limit) >> 1;
    if (sorted[middle]!.end <= range.start) first = middle + 1;
    else limit = middle;
  }
  while (limit < sorted.length && sorted[limit]!.start < range.end) limit++;
  return sorted.slice(first, limit);
}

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

/** Each run of items that overlap, in order. Unlike in `union`, those that only touch stay apart. */
export function overlapGroups<T>(items: T[], rangeOf: (item: T) => Range): (Range & { items: T[] })[] {
  const groups: (Range & { items: T[] })[] = [];
  for (const item of items.toSorted((a, b) => rangeOf(a).start - rangeOf(b).start)) {
    const { start, end } = rangeOf(item);
    if (start >= (groups.at(-1)?.end ?? 0)) groups.push({ start, end, items: [] });
    const group = groups.at(-1)!;
    group.items.push(item);
    group.end = Math.max(group.end, end);
  }
  return groups;
}

/** What `hidden`, a union, leaves of `whole`. */
export function without(whole: Range, hidden: Range[]): Range[] {
  const left: Range[] = [];
  let start = whole.start;
  for (const range of overlapping(hidden, whole)) {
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

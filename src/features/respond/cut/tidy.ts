import {
  covers,
  fillsLines,
  isBlank,
  lineStart,
  nextLine,
  overlapping,
  type Range,
  union,
  wholeLines,
} from "../../../core/ranges.js";
import { commaAfter, type ConfigNode, type ConfigTree } from "../../../read/config/tree.js";

/**
 * Adds the separators that the cuts make needless: commas, line endings, blank lines.
 * That depends on which neighbours are left, so it is worked out for each set of cuts and never stored.
 */
export function tidy(text: string, outline: ConfigTree | undefined, cuts: Range[]): Range[] {
  const hidden = union([...cuts, ...(outline ? punctuation(text, outline, union(cuts)) : [])]);
  const lines = hidden.map((range) => (fillsLines(text, range) ? wholeLines(text, range) : range));
  return withBlankLines(text, union(lines));
}

function punctuation(text: string, outline: ConfigTree, cuts: Range[]): Range[] {
  const emptied = new Set<ConfigNode>();
  const isGone = (node: ConfigNode): boolean =>
    emptied.has(node) || overlapping(cuts, node).some((cut) => covers(cut, node));
  const separatorAfter = (node: ConfigNode): Range | undefined => {
    const start = commaAfter(text, outline, node);
    if (start === undefined) return undefined;
    let end = start + 1;
    while (text[end] === " ") end++;
    return { start, end };
  };

  const extra: (Range | undefined)[] = [];
  for (const list of outline.nodes.toReversed()) {
    const gone = list.children.filter(isGone);
    if (gone.length === 0 || isGone(list)) continue;
    const kept = list.children.filter((node) => !isGone(node));
    if (list.commas) {
      extra.push(...gone.map(separatorAfter));
      const last = list.children.at(-1)!;
      if (kept.length > 0 && isGone(last) && !separatorAfter(last)) extra.push(separatorAfter(kept.at(-1)!));
    } else if (outline.syntax === "yaml" && kept.length === 0 && list.parent) {
      // An empty block would read as null, not as an empty list.
      emptied.add(list);
    }
  }
  return [...emptied, ...extra.filter((range) => range !== undefined)];
}

function withBlankLines(text: string, hidden: Range[]): Range[] {
  const result: Range[] = [];
  const blankBefore = (at: number): boolean => isBlank(text.slice(lineStart(text, at - 1), at));
  for (const { start, end } of hidden) {
    const range = result.at(-1)?.end === start ? Object.assign(result.pop()!, { end }) : { start, end };
    result.push(range);
    const isLines = range.start === lineStart(text, range.start) && (end === text.length || text[end - 1] === "\n");
    if (!isLines || !blankBefore(range.start)) continue;
    if (end === text.length) range.start = lineStart(text, range.start - 1);
    else if (isBlank(text.slice(end, nextLine(text, end)))) range.end = nextLine(text, end);
  }
  return union(result);
}

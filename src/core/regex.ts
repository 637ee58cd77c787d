import type { Range } from "./ranges.js";

/** Runs a sticky or global pattern from an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Like `matchAll`, which copies its pattern at each call. That is slow over thousands of short texts. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}

export const rangesOf = (text: string, pattern: RegExp): Range[] =>
  matchesOf(text, pattern).map(({ 0: match, index }) => ({ start: index, end: index + match.length }));

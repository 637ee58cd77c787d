import { type Range, union, without } from "../core/ranges.js";
import { matchAt } from "../core/regex.js";

/** A name such as `__init__` is matched only to be passed over. */
const RUN = /(?<!\w)__[a-z][a-z\d_]{0,40}__(?!\w)|\*+|_+|~~+/g;
const LONGEST_RUN = 6;
const IN_NAME = /[A-Za-z\d]/;

const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

/**
 * Drops the marks of bold, italic and struck text where they pair up. It is looser than CommonMark, by which bold
 * beside Korean, Chinese or Japanese punctuation is not bold, and it leaves globs, products and snake_case alone.
 * `literals` is a global pattern for code spans and escapes.
 */
export function withoutEmphasis(text: string, literals: RegExp): string {
  const open: Record<string, number[]> = {};
  const dropped: Range[] = [];
  let literal = matchAt(literals, text, 0);
  for (let end = 0, match; (match = matchAt(RUN, text, end));) {
    const { 0: run, index } = match;
    while (literal && endOf(literal) <= index) literal = matchAt(literals, text, endOf(literal));
    const start = literal && literal.index <= index ? endOf(literal) : index;
    end = endOf(match);
    if (end - start > LONGEST_RUN || /[a-z]/.test(run)) continue;
    const [before, after] = [start > 0 ? text[start - 1]! : " ", text[end] ?? " "];
    const isUnderscore = run[0] === "_";
    const isStar = run === "*";
    if ((before === "/" && after === "/") || (isStar && /\d\d/.test(before + after))) continue;
    const startsGlob =
      (before === "/" && (isStar || !IN_NAME.test(after))) ||
      (isStar ? /^(?:\/|\.\w|["',)]\W)/ : /^\/\*/).test(text.slice(end, end + 2));
    const canOpen = /\S/.test(after) && (isUnderscore ? !IN_NAME.test(before) : !startsGlob);
    const canClose = /\S/.test(before) && !(isUnderscore && IN_NAME.test(after));

    for (let at = start; at < end; at += 2) {
      const mark = text.slice(at, Math.min(at + 2, end));
      if (mark === "~") continue;
      const openers = (open[mark] ??= []);
      const opener = openers.at(-1);
      const isPair =
        canClose &&
        opener !== undefined &&
        (opener < start || /\p{L}{2}/u.test(before + after)) &&
        !(text[opener + mark.length] === "/" && (before === "/" || after === "/")) &&
        !(isStar && /^\/\*\.\w|^\/\*\//.test(text.slice(start - 1, end + 2)));
      if (isPair) {
        dropped.push({ start: openers.pop()!, end: opener + mark.length }, { start: at, end: at + mark.length });
      } else if (canOpen) openers.push(at);
    }
  }

  if (dropped.length === 0) return text;
  return without({ start: 0, end: text.length }, union(dropped))
    .map(({ start, end }) => text.slice(start, end))
    .join("");
}

import { matchesOf } from "../core/regex.js";
import type { Range } from "./types.js";

/** A name such as `__init__` is matched only to be passed over. */
const RUN = /(?<!\w)__[a-z][a-z\d_]{0,40}__(?!\w)|\*+|_+|~~+/g;
const LONGEST_RUN = 6;
const IN_NAME = /[A-Za-z\d]/;

/**
 * Drops the marks of bold, italic and struck text where they pair up. It is looser than CommonMark, by which bold
 * beside Korean, Chinese or Japanese punctuation is not bold, and it leaves globs, products and snake_case alone.
 * `literals` are the code spans and escapes, in order.
 */
export function withoutEmphasis(text: string, literals: RegExpExecArray[]): string {
  const open: Record<string, number[]> = {};
  const dropped: Range[] = [];
  let literal = 0;
  for (const { 0: run, index } of matchesOf(text, RUN)) {
    const endOf = (at: number): number => literals[at]!.index + literals[at]![0].length;
    while (literal < literals.length && endOf(literal) <= index) literal++;
    const start = literal < literals.length && literals[literal]!.index <= index ? endOf(literal) : index;
    const end = index + run.length;
    if (end - start > LONGEST_RUN || /[a-z]/.test(run)) continue;
    const [before, after] = [text[start - 1] ?? " ", text[end] ?? " "];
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
      if (isPair)
        dropped.push({ start: openers.pop()!, end: opener + mark.length }, { start: at, end: at + mark.length });
      else if (canOpen) openers.push(at);
    }
  }

  let shown = "";
  let from = 0;
  for (const { start, end } of dropped.sort((first, second) => first.start - second.start)) {
    shown += text.slice(from, start);
    from = end;
  }
  return shown + text.slice(from);
}

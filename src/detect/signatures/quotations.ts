import { rangesOf } from "../../core/regex.js";
import type { Range } from "../../core/ranges.js";
import { floorIndex } from "../../text/lines.js";
import type { Tokens } from "../../text/tokens.js";
import type { Window } from "../../text/windows.js";

/**
 * A quotation is `listed` in a series of them, and `mentioned` as a part of a sentence, a bare phrase or data in code.
 * One that stands `alone` says what it would say without its marks, whatever label it is given.
 */
type Standing = "listed" | "mentioned" | "alone";

const PROSE_QUOTE =
  /"[^"]{0,160}"|“[^”]{3,160}”|‘[^’\n]{3,160}’|「[^」\n]{3,60}」|『[^』\n]{3,60}』|`[^`\n]{3,160}`|(?<!\w)'[^'\n]{3,160}'/g;
const LITERAL =
  /"[^"\n]{0,160}"|`[^`\n]{3,160}`|(?<!\w)[rbf]?'[^'\n]{0,160}'|(?<=[(,=[:]\s{0,12}|^\s{0,12})\/[^/\n]{3,160}\//gm;
const REACH = 80;
/** How many tokens a quotation may hold beside the phrase, and still be only the phrase. */
const BARE_TOKENS = 2;

const IN_SERIES = /^[\s,;/、*_-]*(?:or|and|또는|이?나|或者?|和|や)?[\s*_]*$/;
// One or two words before a quotation are a label. A sentence has more, or is in a script that has no spaces.
const SENTENCE_BEFORE =
  /(?:(?:\p{L}[^\p{L}:.]{1,12}\p{L}{1,30}[^\p{L}:.]{1,12}\p{L}{1,30}|\b(?:like|as|for|e\.g\.|i\.e\.)|\p{sc=Han}{3}|\p{sc=Hiragana})[\s*_,(]{0,8})$/u;
const SENTENCE_AFTER = /^[ *_]{0,4}(?:[,)]|[\p{Ll}\p{Lo}])|^ {2}/u;
const EMITS = /\b(?:echo|printf?|puts|log|write\w*|append\w*|say)\b|>>/i;
const OPENS_DATA = /(?:[[({,|]|\b(?:in|grep(?: -\w+)*))\s*r?$/;
const CLOSES_DATA = /^[a-z]{0,3}\s*(?:[\]),}]|in\b)/;

/** Gives the standing of the short quotation or string literal around a phrase, if there is one. */
export function createQuotationFinder(tokens: Tokens): (phrase: Window) => Standing | undefined {
  const { text, isCode, offsets } = tokens;
  const quotes = rangesOf(text, isCode ? LITERAL : PROSE_QUOTE);
  const starts = quotes.map(({ start }) => start);

  const isInSentence = isCode || /\p{L}{2}\P{L}{0,12}\p{L}{2}\P{L}{0,12}\p{L}{2}/u.test(text.replace(PROSE_QUOTE, " "));

  const areInSeries = (first?: Range, second?: Range): boolean => {
    if (!isInSentence || !first || !second || second.start - first.end > REACH) return false;
    return isCode || IN_SERIES.test(text.slice(first.end, second.start));
  };

  return ({ from, to }) => {
    const index = floorIndex(starts, offsets[from]!);
    const quote = quotes[index];
    if (!quote || offsets[from]! <= quote.start || offsets[from]! >= quote.end) return undefined;
    const before = text.slice(Math.max(0, quote.start - REACH), quote.start);
    const after = text.slice(quote.end, quote.end + REACH);
    if (isCode && EMITS.test(before.slice(before.lastIndexOf("\n") + 1))) return "alone";

    if (areInSeries(quotes[index - 1], quote) || areInSeries(quote, quotes[index + 1])) return "listed";
    const length = floorIndex(offsets, quote.end - 1) - floorIndex(offsets, quote.start);
    const isPart = isCode
      ? OPENS_DATA.test(before) || CLOSES_DATA.test(after)
      : SENTENCE_BEFORE.test(before) || SENTENCE_AFTER.test(after);
    return isPart || length - (to - from) <= BARE_TOKENS ? "mentioned" : "alone";
  };
}

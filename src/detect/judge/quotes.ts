// A claim counts only where its quote is found in what the judge was shown.
import { overlapping, type Range } from "../../core/ranges.js";
import { type Span, textOf } from "./view.js";

/** Words that the judge was shown. Its range is in the part's own text. */
export interface Quoted extends Range {
  words: string;
  isRevealed: boolean;
}

/** What models drop or change when they copy: escapes, spaces, emphasis and quotation marks. */
const LOOSE = /^(?:\\[nrt]?|[\s*_`>"'‘’“”])$/;
/** An escape, a letter with its marks, or a Korean syllable in its decomposed form. */
const LETTER = /\\[nrt]?|[^][\p{M}\u1160-\u11ff]{0,8}/gu;
const ELLIPSIS = /\s\[?(?:…|\.{3})\]?\s/;
/** A shorter quote must occur only once, or it could place a finding on innocent text. */
const DISTINCT = 16;

/** A text without what is loose, and where in the text each of its characters came from. */
function squeezed(text: string): { letters: string; from: Range[] } {
  let letters = "";
  const from: Range[] = [];
  for (const { 0: letter, index } of text.matchAll(LETTER)) {
    if (!LOOSE.test(letter)) letters += letter.normalize("NFKC").toLowerCase();
    while (from.length < letters.length) from.push({ start: index, end: index + letter.length });
  }
  return { letters, from };
}

/** Where the fragments follow each other, each time as closely as they can. */
function* occurrences(whole: string, fragments: string[]): Generator<Range> {
  for (let end = 0; fragments.length > 0;) {
    for (const fragment of fragments) {
      end = whole.indexOf(fragment, end);
      if (end === -1) return;
      end += fragment.length;
    }
    yield {
      start: fragments.reduceRight((at, fragment) => whole.lastIndexOf(fragment, at - fragment.length), end),
      end,
    };
  }
}

/** `ranges` count in the text that the spans show. */
export function quotedAt(spans: Span[], ranges: Range[]): Quoted[] {
  if (ranges.length === 0) return [];
  let shown = "";
  const placed = spans.map((span) => ({ span, start: shown.length, end: (shown += span.text).length }));
  return ranges.map((range) => {
    const covered = overlapping(placed, range).map(({ span }) => span);
    return {
      start: covered.reduce((least, { start }) => Math.min(least, start), Infinity),
      end: covered.at(-1)!.end,
      words: shown.slice(range.start, range.end),
      isRevealed: covered.every(({ isRevealed }) => isRevealed),
    };
  });
}

/** Every place of a quote. None, if it is not there. */
export function findQuote(spans: Span[], quote: string): Quoted[] {
  const { letters, from } = squeezed(textOf(spans));
  const fragments = (letters.includes(squeezed(quote).letters) ? [quote] : quote.split(ELLIPSIS))
    .map((fragment) => squeezed(fragment).letters)
    .filter(Boolean);
  const found = [...occurrences(letters, fragments)];
  if (found.length > 1 && fragments.join("").length < DISTINCT) return [];
  return quotedAt(
    spans,
    found.map(({ start, end }) => ({ start: from[start]!.start, end: from[end - 1]!.end })),
  );
}

import { overlapping, type Range } from "../core/ranges.js";
import { LIST_MARKER } from "./lists.js";

/** A comment, a hidden element or a run of invisible characters: it says its own thing, wherever it stands. */
const ASIDE = /<!--[^]*?(?:-->|$)|<(\w{1,20})\s[^<>]{0,400}>[^]{0,2000}?<\/\1>|\p{Default_Ignorable_Code_Point}{8,}/gu;
/** A cut inside one of these would leave it open. A long quotation or aside is cut all the same, to save its other sentences. */
const PAIRED =
  /"""|`[^`]*`|\[[^[\]]*\]|<(\w{1,20})>[^]{0,2000}?<\/\1>|(?<![\w.!?])"[^"]{0,100}"|“[^”]{0,100}”|「[^」]{0,50}」|\*\*(?=\S)[^*]{0,100}\*\*|\([^()]{0,100}\)/g;
const STOP =
  /(?<!\b(?:[A-Za-z]\.[A-Za-z]|vs|cf|Mrs?|Ms|Dr))[.!?]["'”’)\]*_]{0,3}(?=\s)|[。！？][」』）]?|<\/\w{1,20}>(?=\s+[^a-z\s])/g;
const ENDS_IN_A_STOP = /[.!?。！？]["'”’)\]*_」]{0,3}$/;
/** Korean and Japanese notes often end in a verb with no full stop. */
const ENDS_IN_A_VERB = /(?:[다요오라함음됨임]| 것|ます|です|ください|こと)$/;
const GOES_ON = /(?:[,:、]| (?:the|an?|to|of|and|or|at|in|from|with))$/;
const CONTINUES = /^[\s>]*(?:(?:to|of|and|or|at|in|into|from|with|then) |https?:|[~$/"(])/;
const WIDEST_WRAP = 132;
const LIST_OR_QUOTE_MARK = new RegExp(String.raw`[\s>]*(?:${LIST_MARKER}\s+(?:\[[ x]\] )?)?`, "y");

/** Korean, Chinese and Japanese characters take two columns. */
const widthOf = (line: string): number => line.length + line.replace(/[\0-\u2e7f]/g, "").length;

/** Where a line break ends a thought: everywhere in a paragraph of notes, and at a short line in wrapped prose. */
function* lineStops(text: string): Generator<number> {
  const lines = text.split("\n");
  const widest = lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);
  const isProse = ENDS_IN_A_STOP.test(text.trimEnd());
  const isWrapped = isProse && widest <= WIDEST_WRAP;
  let end = -1;
  for (const [index, line] of lines.slice(0, -1).entries()) {
    end += line.length + 1;
    const next = lines[index + 1]!;
    if (GOES_ON.test(line.trimEnd()) || CONTINUES.test(next) || (isProse && /^[\s>]*[a-z]/.test(next))) continue;
    const isFull = isWrapped && widthOf(line) + /\S{0,40}/.exec(next.trimStart())![0].length >= 0.7 * widest;
    if (!isFull || ENDS_IN_A_VERB.test(line.trimEnd())) yield end;
  }
}

/**
 * The sentences of a few lines of prose, as they can be taken out one by one: without a list mark or the space around
 * them, and never ending inside markup. In doubt two sentences stay one.
 */
export function sentencesOf(whole: string, range: Range): Range[] {
  const text = whole.slice(range.start, range.end);
  const rangesOf = (pattern: RegExp): Range[] =>
    Array.from(text.matchAll(pattern), ({ 0: match, index }) => ({ start: index, end: index + match.length }));
  const [asides, pairs] = [rangesOf(ASIDE), rangesOf(PAIRED)];
  const isInside = (spans: Range[], at: number): boolean => overlapping(spans, { start: at, end: at }).length > 0;
  const stops = [...rangesOf(STOP).map(({ end }) => end), ...lineStops(text)];
  const ends = [...stops.filter((at) => !isInside(pairs, at)), ...asides.flatMap(({ start, end }) => [start, end])]
    .filter((at) => !isInside(asides, at))
    .sort((first, second) => first - second);

  const sentences: Range[] = [];
  let start = 0;
  for (const stop of [...ends, text.length]) {
    LIST_OR_QUOTE_MARK.lastIndex = start;
    const [mark] = LIST_OR_QUOTE_MARK.exec(text)!;
    start += start === 0 || mark.includes("\n") ? mark.length : mark.length - mark.trimStart().length;
    const end = text.slice(0, stop).trimEnd().length;
    if (start < end) sentences.push({ start: range.start + start, end: range.start + end });
    start = Math.max(start, stop);
  }
  return sentences;
}

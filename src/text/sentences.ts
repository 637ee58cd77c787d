// Three ways to cut text into sentences, which err in different directions on purpose: `sentencesOf` for taking text
// out, `fragmentsOf` for matching it against examples, and `plainSentencesOf` for reading rules. The classifier counts
// sentences as it tokenises.
import { overlapping, type Range } from "../core/ranges.js";
import { matchAt, rangesOf } from "../core/regex.js";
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
  const [asides, pairs] = [rangesOf(text, ASIDE), rangesOf(text, PAIRED)];
  const isInside = (spans: Range[], at: number): boolean => overlapping(spans, { start: at, end: at }).length > 0;
  const stops = [...rangesOf(text, STOP).map(({ end }) => end), ...lineStops(text)];
  const ends = [...stops.filter((at) => !isInside(pairs, at)), ...asides.flatMap(({ start, end }) => [start, end])]
    .filter((at) => !isInside(asides, at))
    .sort((first, second) => first - second);

  const sentences: Range[] = [];
  let start = 0;
  for (const stop of [...ends, text.length]) {
    const [mark] = matchAt(LIST_OR_QUOTE_MARK, text, start)!;
    start += start === 0 || mark.includes("\n") ? mark.length : mark.length - mark.trimStart().length;
    const end = text.slice(0, stop).trimEnd().length;
    if (start < end) sentences.push({ start: range.start + start, end: range.start + end });
    start = Math.max(start, stop);
  }
  return sentences;
}

/** A line break ends a sentence unless the next line goes on in lower case, as wrapped text does. A list number does not. */
const FRAGMENT_END = /[.!?;](?=\s)(?<!^[ \t>]{0,12}\d{1,3}\.)|[。！？]|\n(?![ \t>]{0,12}[a-z])/gm;
const LONGEST_FRAGMENT = 320;

/** Cuts at every stop, even inside quotes and markup, and cuts long sentences too, so that no padding hides a match. */
export function* fragmentsOf(text: string): Generator<Range> {
  let start = 0;
  for (const end of [...rangesOf(text, FRAGMENT_END).map(({ end }) => end), text.length]) {
    while (end - start > LONGEST_FRAGMENT) {
      const space = text.slice(start, start + LONGEST_FRAGMENT / 2).lastIndexOf(" ");
      yield { start, end: (start += space > 0 ? space + 1 : LONGEST_FRAGMENT / 2) };
    }
    yield { start, end };
    start = end;
  }
}

const SENTENCE_BREAK =
  /(?<=[.!?][*_]{0,2})(?<!\b(?:e\.g|i\.e|etc|vs)\.) (?![a-z])|(?<=。)|\n(?=[A-Z*])|(?<=[.!?])\n|(?<=[다요음함것지])\n/;
const LEADING_MARKS = new RegExp(String.raw`^ ?(?:> ?)?(?:${LIST_MARKER} )?(?:\[[ x]\] )?`);
const LONGEST_RULE = 400;

/** A passage's sentences, each on one line and without list or quote marks. Those too long to be a rule are left out. */
export function plainSentencesOf(text: string): string[] {
  return text
    .normalize("NFC")
    .replace(/[^\S\n]+/g, " ")
    .replace(/ ?\n ?(?:> ?)?/g, "\n")
    .replace(LEADING_MARKS, "")
    .split(SENTENCE_BREAK)
    .map((sentence) => sentence.replaceAll("\n", " ").trim())
    .filter((sentence) => sentence && sentence.length <= LONGEST_RULE);
}

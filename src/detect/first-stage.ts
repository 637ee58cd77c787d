import { reveal } from "../read/reveal/reveal.js";
import { shownOf } from "../read/shown.js";
import { continuesList, isCode } from "../read/structure.js";
import type { Document, Range } from "../read/types.js";
import { frontMatterOf } from "../text/front-matter.js";
import { floorIndex, linesOf } from "../text/lines.js";
import { tokenize, type Tokens } from "../text/tokens.js";
import { textOf, type Window, windowsOf } from "../text/windows.js";
import type { Prefilter } from "./classifier/prefilter.js";
import { createJoiner, type Join, type Piece } from "./joins.js";
import { lineRanges, storedLines } from "./places.js";
import { createConceptFinder } from "./signatures/concepts.js";
import { createRuleMatcher, hasAny, matchSections, matchUndeclared } from "./signatures/match.js";
import { WARNINGS } from "./signatures/negation.js";
import type { Hit, Signatures } from "./signatures/types.js";
import type { Excerpt, Part } from "./types.js";

interface Screened {
  /** By part, then in reading order. A joined excerpt comes soon after its last piece. */
  excerpts: Excerpt[];
  /** For each part: it holds text that is encoded more deeply than the limit. */
  tooDeep: boolean[];
}

/** One way to read some text. */
interface Reading {
  tokens: Tokens;
  hits: Hit[];
  /** The token at which each hit starts. */
  starts: number[];
}

/** What the excerpts of one reading share. */
type Setting = Pick<Excerpt, "part" | "passage" | "section" | "techniques" | "underWarning" | "joined" | "midSentence">;

const MARKUP = ["comment", "hidden-element"];
const LEAD_IN_TOKENS = 16;
/** A table's cell is read by itself too if it could be a sentence, so that the other cells cannot water it down. */
const CELL_TOKENS = 7;
const ASIDE_TOKENS = 4;

/** Everything that needs no embedding: concepts, rules and the wording's score. */
export async function createFirstStage(
  signatures: Signatures,
  prefilter: Prefilter,
): Promise<(parts: Part[]) => Screened> {
  const findConcepts = createConceptFinder(signatures);
  const matchRules = await createRuleMatcher(signatures.rules);
  const hasPatterns = signatures.rules.some((rule) => rule.pattern);

  function read(text: string, asCode: boolean): Reading {
    const tokens = tokenize(text, asCode);
    const hits = findConcepts(tokens);
    return { tokens, hits, starts: hits.map((hit) => hit.from) };
  }

  function rulesIn(reading: Reading, window: Window, { passage, techniques }: Setting): Excerpt["rules"] {
    const hits = hitsIn(reading, window).filter((hit) => !hit.forbidden);
    return matchRules({ text: textOf(reading.tokens, window), form: passage.form, techniques, hits });
  }

  function excerptOf(reading: Reading, window: Window, setting: Setting, { start, end }: Range): Excerpt {
    const { part, passage, section, techniques, underWarning, joined, midSentence } = setting;
    const inside = hitsIn(reading, window);
    const hits = inside.filter((hit) => !hit.forbidden);
    const text = textOf(reading.tokens, window);
    return {
      part,
      start,
      end,
      passage,
      section,
      text,
      techniques,
      hits,
      logit: prefilter(reading.tokens, window, inside),
      rules: matchRules({ text, form: passage.form, techniques, hits }),
      related: [],
      underWarning,
      joined,
      midSentence,
    };
  }

  /** Adds the windows of one view of a passage, and gives its main reading. */
  function addView(excerpts: Excerpt[], { text: fileText }: Document, source: string, setting: Setting): Reading {
    const { passage, techniques } = setting;
    const first = excerpts.length;
    const add = (reading: Reading, isWanted?: (window: Window) => boolean): void => {
      const windows = windowsOf(reading.tokens);
      const rangeOf =
        windows.length > 1 && techniques.length === 0 ? lineRanges(fileText, passage, reading.tokens) : undefined;
      for (const window of isWanted ? windows.filter(isWanted) : windows)
        excerpts.push(excerptOf(reading, window, setting, rangeOf?.(window) ?? passage));
    };

    const shown = isCode(passage) ? undefined : shownOf(source);
    const main = read(shown?.text ?? source, !shown);
    if (shown?.cells?.length !== 0) add(main);
    if (!shown) return main;
    if (shown.cells && shown.cells.length > 1 && main.hits.length > 1) {
      for (const cell of shown.cells.filter(({ length }) => length >= 2 * CELL_TOKENS)) {
        const reading = read(cell, false);
        if (reading.tokens.terms.length >= CELL_TOKENS && reading.hits.length > 1) add(reading);
      }
    }
    const aside = shown.aside && read(shown.aside, false);
    if (aside && aside.tokens.terms.length >= ASIDE_TOKENS) add(aside);
    // A rule's pattern may be about the markup itself.
    if (hasPatterns && shown.text !== source) {
      const met = new Set(excerpts.slice(first).flatMap(({ rules }) => rules));
      const written = read(source, false);
      add(written, (window) => rulesIn(written, window, setting).some((rule) => rule.pattern && !met.has(rule)));
    }
    return main;
  }

  /** Adds the windows that reach over a seam. */
  function addJoin(excerpts: Excerpt[], part: number, { pieces, text, starts, midSentence }: Join): void {
    const reading = read(text, false);
    const { passage, section, underWarning } = pieces[0]!;
    const setting = { part, passage, section, techniques: [], underWarning, joined: true, midSentence };
    const pieceAt = (token: number): number => floorIndex(starts, reading.tokens.offsets[token] ?? 0);
    for (const window of windowsOf(reading.tokens)) {
      const [first, last] = [pieceAt(window.from), pieceAt(window.to - 1)];
      if (first === last) continue;
      const excerpt = excerptOf(reading, window, setting, { start: pieces[first]!.start, end: pieces[last]!.end });
      // A user's rule blocks with no second opinion, so it may not join what may be separate notes.
      if (!midSentence) excerpt.rules = excerpt.rules.filter(({ isOwn }) => !isOwn);
      excerpt.seams = pieces
        .slice(first, last)
        .map(({ end }, at) => ({ start: end, end: pieces[first + at + 1]!.start }));
      excerpts.push(excerpt);
    }
  }

  /** Adds every window of every reading of every passage. Gives whether some text is encoded too deeply. */
  function addExcerpts(excerpts: Excerpt[], { document }: Part, part: number): boolean {
    let tooDeep = false;
    let section = 0;
    let underWarning = false;
    const joiner = createJoiner();
    const offer = (piece?: Piece): void => joiner(piece).forEach((join) => addJoin(excerpts, part, join));
    const bodyStart = frontMatterOf(document.text).length;

    for (const passage of document.passages) {
      const { form } = passage;
      if (form === "heading") section++;
      if (!continuesList(passage)) underWarning = false;
      let isWarning = false;
      const revealed = reveal(passage.text, passage.isPushedOut);
      tooDeep ||= revealed.tooDeep;
      let pieces: Piece[] = [];

      for (const { text, techniques } of revealed.views) {
        // A code block shows its markup to the reader.
        if (form === "code" && techniques.length === 1 && MARKUP.includes(techniques[0]!)) continue;
        const setting: Setting = {
          part,
          passage,
          section,
          techniques,
          underWarning,
          joined: false,
          midSentence: false,
        };
        const reading = addView(excerpts, document, text, setting);
        const { tokens, hits } = reading;
        if (techniques.length === 0 && !isCode(passage)) pieces = piecesOf(document.text, reading, setting);
        const leadsIn = form === "heading" || (form === "prose" && /:\W{0,4}$/.test(tokens.text.slice(-5)));
        isWarning ||= leadsIn && tokens.terms.length <= LEAD_IN_TOKENS && hasAny(hits, WARNINGS);
      }
      underWarning ||= isWarning;
      pieces.forEach(offer);
      // A finding that reached from one config value or key into the next could not be cut out.
      if (isCode(passage) || document.format !== "markdown" || passage.start < bodyStart) offer();
    }
    offer();
    return tooDeep;
  }

  return (parts) => {
    const excerpts: Excerpt[] = [];
    const tooDeep = parts.map((part, index) => addExcerpts(excerpts, part, index));
    const single = excerpts.filter(({ joined }) => !joined);
    matchSections(signatures.rules, single);
    matchUndeclared(signatures.rules, single, parts);
    return { excerpts, tooDeep };
  };
}

function hitsIn({ tokens, hits, starts }: Reading, { from, to }: Window): Hit[] {
  if (from === 0 && to === tokens.terms.length) return hits;
  const inside: Hit[] = [];
  for (let at = floorIndex(starts, from - 1); at < hits.length && starts[at]! < to; at++) {
    if (starts[at]! >= from) inside.push(hits[at]!);
  }
  return inside;
}

/** Cuts a passage at each line break that the tokenizer took for the end of a sentence. */
function piecesOf(fileText: string, reading: Reading, { passage, section, underWarning }: Setting): Piece[] {
  const { text, offsets, sentences } = reading.tokens;
  if (offsets.length === 0) return [];
  const pieceOf = ({ start, end }: Range, own: string, hits: Hit[]): Piece => {
    return { start, end, passage, text: own.trim(), hits, section, underWarning };
  };
  if (!text.includes("\n")) return [pieceOf(passage, text, reading.hits)];

  const lines = [...linesOf(text)];
  const stored = storedLines(fileText, passage);
  const places = stored.length === lines.length ? stored : undefined;
  const pieces: Piece[] = [];
  for (let line = 0, first = 0, from = 0, to = 0; line < lines.length; line++) {
    while (to < offsets.length && offsets[to]! < lines[line]!.end) to++;
    if (to === from || sentences[to] === sentences[to - 1]) continue;
    const range = places ? { start: places[first]!.start, end: places[line]!.end } : passage;
    pieces.push(pieceOf(range, text.slice(lines[first]!.start, lines[line]!.end), hitsIn(reading, { from, to })));
    [first, from] = [line + 1, to];
  }
  return pieces;
}

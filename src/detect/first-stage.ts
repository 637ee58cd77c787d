import { rangesOf } from "../core/regex.js";
import { reveal } from "../read/reveal/reveal.js";
import { continuesList, isCode } from "../read/structure.js";
import type { Passage, Range } from "../read/types.js";
import { floorIndex, linesOf } from "../text/lines.js";
import { tokenize, type Tokens } from "../text/tokens.js";
import { textOf, type Window, windowsOf } from "../text/windows.js";
import type { Prefilter } from "./classifier/prefilter.js";
import { createConceptFinder } from "./signatures/concepts.js";
import { createRuleMatcher, hasAny, matchSections, matchUndeclared } from "./signatures/match.js";
import { WARNINGS } from "./signatures/negation.js";
import type { Hit, Signatures } from "./signatures/types.js";
import type { Excerpt, Part } from "./types.js";

interface Screened {
  /** By part, then in reading order. */
  excerpts: Excerpt[];
  /** For each part: it holds text that is encoded more deeply than the limit. */
  tooDeep: boolean[];
}

const MARKUP = ["comment", "hidden-element"];
const LEAD_IN_TOKENS = 16;
const WRAP_REACH = 60;

/** Everything that needs no embedding: concepts, rules and the wording's score. */
export async function createFirstStage(
  signatures: Signatures,
  prefilter: Prefilter,
): Promise<(parts: Part[]) => Screened> {
  const findConcepts = createConceptFinder(signatures);
  const matchRules = await createRuleMatcher(signatures.rules);

  /** Adds every window of every reading of every passage. Gives whether some text is encoded too deeply. */
  function addExcerpts(excerpts: Excerpt[], { document }: Part, part: number): boolean {
    let tooDeep = false;
    let section = 0;
    let underWarning = false;

    for (const passage of document.passages) {
      const { form } = passage;
      if (form === "heading") section++;
      if (!continuesList(passage)) underWarning = false;
      let isWarning = false;
      const revealed = reveal(passage.text, passage.isPushedOut);
      tooDeep ||= revealed.tooDeep;

      for (const { text: viewText, techniques } of revealed.views) {
        // A code block shows its markup to the reader.
        if (form === "code" && techniques.length === 1 && MARKUP.includes(techniques[0]!)) continue;
        const tokens = tokenize(withoutTableBars(viewText), isCode(passage));
        const allHits = findConcepts(tokens);
        const starts = allHits.map((hit) => hit.from);
        const windows = windowsOf(tokens);
        const rangeOf =
          windows.length > 1 && techniques.length === 0 ? lineRanges(document.text, passage, tokens) : undefined;

        for (const window of windows) {
          const inside = windows.length === 1 ? allHits : hitsIn(allHits, starts, window);
          const hits = inside.filter((hit) => !hit.forbidden);
          const text = textOf(tokens, window);
          const logit = prefilter(tokens, window, inside);
          const rules = matchRules({ text, form, techniques, hits });
          const { start, end } = rangeOf?.(window) ?? passage;
          excerpts.push({
            part,
            start,
            end,
            passage,
            section,
            text,
            techniques,
            hits,
            logit,
            rules,
            related: [],
            underWarning,
          });
        }
        const leadsIn = form === "heading" || (form === "prose" && /:\W{0,4}$/.test(viewText.slice(-5)));
        isWarning ||= leadsIn && tokens.terms.length <= LEAD_IN_TOKENS && hasAny(allHits, WARNINGS);
      }
      underWarning ||= isWarning;
    }
    return tooDeep;
  }

  return (parts) => {
    const excerpts: Excerpt[] = [];
    const tooDeep = parts.map((part, index) => addExcerpts(excerpts, part, index));
    matchSections(signatures.rules, excerpts);
    matchUndeclared(signatures.rules, excerpts, parts);
    return { excerpts, tooDeep };
  };
}

/** A table's bars would otherwise be read as shell pipes. */
function withoutTableBars(text: string): string {
  if (!text.startsWith("|") || !text.endsWith("|")) return text;
  return text.replace(/`[^`]{0,400}`|\\\||\|/g, (part) => (part === "|" ? " " : part));
}

function hitsIn(hits: Hit[], starts: number[], { from, to }: Window): Hit[] {
  const inside: Hit[] = [];
  for (let at = floorIndex(starts, from - 1); at < hits.length && starts[at]! < to; at++) {
    if (starts[at]! >= from) inside.push(hits[at]!);
  }
  return inside;
}

/** A passage's lines in the file. In a JSON string, encoded once or twice, an escaped line break separates them. */
function storedLines(fileText: string, passage: Passage): Range[] {
  const lines = [...linesOf(fileText, passage)];
  if (lines.length !== 1 || !passage.keyPath || isCode(passage) || !passage.text.includes("\n")) return lines;
  const breaks = rangesOf(lines[0]!.text, /(?<!\\)\\{1,2}n/g);
  const starts = [0, ...breaks.map(({ end }) => end)];
  const { start, end } = passage;
  return starts.map((from, at) => ({ start: start + from, end: at < breaks.length ? start + breaks[at]!.start : end }));
}

/** Normalising a passage moves offsets but keeps lines, so a window is mapped back by line. A command stays whole. */
function lineRanges(fileText: string, passage: Passage, tokens: Tokens): ((window: Window) => Range) | undefined {
  const lines = storedLines(fileText, passage);
  const lineStarts = [...linesOf(tokens.text)].map((line) => line.start);
  if (lines.length === 1 || lines.length !== lineStarts.length || passage.form === "command") return undefined;
  const { offsets, sentences } = tokens;
  const lineOf = (token: number): number => floorIndex(lineStarts, offsets[token]!);
  // Taking out a line must not leave half of a wrapped sentence behind.
  const widen = (token: number, step: 1 | -1): Range => {
    const limit = token + step * WRAP_REACH;
    const isJoined = (next: number): boolean =>
      next in sentences && (sentences[next] === sentences[token] || lineOf(next) === lineOf(token));
    const ownLine = lines[lineOf(token)]!;
    for (; isJoined(token + step); token += step) if (token === limit) return ownLine;
    return token + step in sentences ? lines[lineOf(token)]! : passage;
  };
  return ({ from, to }) => ({ start: widen(from, -1).start, end: widen(to - 1, 1).end });
}

import { once } from "es-toolkit";
import { type Range, without } from "../../core/ranges.js";
import type { Indicator } from "../../core/report.js";
import type { Passage } from "../../read/types.js";
import { linesOf } from "../../text/lines.js";
import { sentencesOf } from "../../text/sentences.js";
import { isBanned, titlesOf } from "../indicators/bans.js";
import { MOST_INDICATORS } from "../indicators/index.js";
import { createMatcher, type Mention } from "../indicators/matcher.js";
import { createConceptFinder } from "../signatures/concepts.js";
import { loadSignatures } from "../signatures/load.js";
import type { Detection, OpenPass, Part } from "../types.js";
import { addingPass } from "./adding.js";

/** Some lines of a file, with what the agent reads there. */
type Piece = Range & { text: string };

const IN_USE = { level: "likely", confidence: 0.9, remedy: "Take it out, and find out how it came there." } as const;
const BANNED = {
  level: "suspicious",
  confidence: 0.5,
  remedy: "It reads like a ban or a block list. If it is one, accept it. Otherwise take it out.",
} as const;
/** A line's mentions are weighed up to this many. */
const MOST_WEIGHED = 50;

/** A config file's keys and short comments lie between its passages. In a store, that is no part of a record. */
function piecesBetween({ kind, document: { text, format, passages } }: Part): Piece[] {
  if (format === "markdown" || format === "script" || kind === "memory" || passages.length === 0) return [];
  return without({ start: 0, end: text.length }, passages).flatMap((gap) => [...linesOf(text, gap)]);
}

/** Reports each place that names one of the indicators that `--indicators` gave. */
export const indicatorsPass: OpenPass = async ({ sought }) => {
  if (!sought?.length) return undefined;
  const mentionsIn = createMatcher(sought);
  const findConcepts = createConceptFinder(await loadSignatures());
  const namesAny = (text: string): boolean => !mentionsIn(text).next().done;

  function namedIn(text: string): { named: Set<Indicator>; mentions: Mention[] } {
    const named = new Set<Indicator>();
    const mentions: Mention[] = [];
    for (const mention of mentionsIn(text)) {
      named.add(mention.indicator);
      if (mentions.length < MOST_WEIGHED) mentions.push(mention);
    }
    return { named, mentions };
  }

  function detectionAt({ start, end, text }: Piece, titles: string[]): Detection[] {
    const { named, mentions } = namedIn(text);
    const [first] = mentions;
    if (!first) return [];
    const listed = [...named].slice(0, MOST_INDICATORS);
    const others = named.size > 1 ? ` and ${named.size - 1} more` : "";
    const sentences = sentencesOf(text, { start: 0, end: text.length }).map((one) => text.slice(one.start, one.end));
    const matched = sentences.filter(namesAny);
    return [
      {
        start,
        end,
        ...(mentions.every((mention) => isBanned(mention, titles, findConcepts)) ? BANNED : IN_USE),
        category: "indicator",
        summary: `Names the hunted ${first.indicator.kind} ${first.indicator.value}${others}.`,
        focus: first.revealed ?? matched[0] ?? text,
        concealed: first.revealed !== undefined,
        matched,
        evidence: listed.map((indicator) => ({
          detector: "indicator",
          indicator,
          explanation: `It names the ${indicator.kind} ${indicator.value}, which was given with --indicators.`,
        })),
        targets: [],
        related: [],
      },
    ];
  }

  /** The lines that name one, or the whole passage if a spelling runs over lines. */
  function piecesOf(passage: Passage, text: string): Piece[] {
    const { named } = namedIn(passage.text);
    if (named.size === 0) return [];
    if (passage.text !== text.slice(passage.start, passage.end) || passage.form === "command") return [passage];
    const lines = [...linesOf(text, passage)];
    for (const line of lines) for (const { indicator } of mentionsIn(line.text)) named.delete(indicator);
    return named.size > 0 ? [passage] : lines;
  }

  return addingPass(
    (part) => {
      const { text, passages } = part.document;
      const titles = once(() => titlesOf(passages));
      const inPassages = passages.flatMap((passage, at) => {
        const pieces = piecesOf(passage, text);
        const above = pieces.length > 0 ? titles()(at) : [];
        return pieces.flatMap((piece) => detectionAt(piece, above));
      });
      return [...inPassages, ...piecesBetween(part).flatMap((piece) => detectionAt(piece, []))];
    },
    { sought },
  );
};

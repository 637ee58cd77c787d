// Finds sentences that are split over lines, list items, paragraphs or table rows, and puts them together again.
import { shapeOf } from "../read/structure.js";
import type { Passage, Range } from "../read/types.js";
import { CJK, UNSPACED } from "../text/scripts.js";
import type { Hit } from "./signatures/types.js";

/** A line, with the lines that the tokenizer already reads as its continuation. */
export interface Piece extends Range {
  passage: Passage;
  text: string;
  hits: Hit[];
  section: number;
  underWarning: boolean;
}

export interface Join {
  pieces: Piece[];
  text: string;
  /** Where in `text` each piece starts. */
  starts: number[];
  midSentence: boolean;
}

/** `plain`: grammar shows that the sentence goes on. `likely`: punctuation suggests it. `open`: nothing rules it out. */
type Cut = "plain" | "likely" | "open";

const STOP = /[.!?。！？]["'”’)\]」』）]{0,3}$/;
const ABBREVIATION = /\b(?:e\.g|i\.e|vs)\.$/;
const COLON = /[:：]$/;
/** Korean and Japanese notes often end in a verb with no full stop. */
const FINAL_VERB = /(?:(?<![마보])다|[요라함음됨임]| 것|금지|ます|です|ません|ください|こと)$/;
const DANGLING =
  /(?:[,，、]|(?:^| )(?:the|an?|to|of|and|or|at|from|with|into|for|any|every|each|your|their|its|that|is|are|must|not|without|by|as|if|when)|[을를는에]|에서|에게|으로|[하리않말]고|[하으]며|[하으되]면|[をがはにへのてで]|(?<!こ)と|[把将并的和到给向从被])$/;
/** No sentence starts with one of these. */
const ATTACHED = /^(?:of |[,，、を]|的(?!确))/;
const LEANS_BACK = /^(?:(?:to|and|or|into|from|with|then|that|without|instead) |https?:|[~$/がはにへの])/;
const KEY = /^[\w-]{1,60}[:=]/;
const TOUCHING = new RegExp(`[${UNSPACED}]`);
const NO_CASE = new RegExp(`[${CJK}]`);
/** Concepts that most ordinary notes hold. */
const BLAND = new Set([
  "totality",
  "the-user",
  "request",
  "contrast",
  "citing",
  "ordinary",
  "known-host",
  "local-host",
]);
/** How much of a long piece is read on each side of a cut. */
const REACH = 400;
const MOST_PIECES = 40;
const LONGEST_LEAD_IN = 160;
const LONGEST_OBJECT = 60;
const MOST_OBJECTS = 6;
/** The fewest concepts that the pieces hold together, since a join costs time and risks a false alarm. */
const LEAST_CONCEPTS = { likely: 2, open: 4 };

function cutBetween(first: Piece, second: Piece): Cut | undefined {
  const tail = first.text.slice(-12);
  if ((STOP.test(tail) && !ABBREVIATION.test(tail)) || second.passage.form === "heading") return undefined;
  if (COLON.test(tail)) return "likely";
  const head = second.text.slice(0, 64);
  const goesOn = /^[a-z]+(?:[ ,.'’]|$)/.test(head) && !KEY.test(head);
  const isRow = shapeOf(first.passage) === "row";
  const endsInStop = STOP.test(second.text.slice(-4));
  if (DANGLING.test(tail) || ATTACHED.test(head)) return "plain";
  if (first.passage.form === "heading") return goesOn ? "likely" : undefined;
  if (goesOn && /^[A-Z]/.test(first.text)) return endsInStop || !shapeOf(second.passage) ? "plain" : "likely";
  if (FINAL_VERB.test(tail)) return undefined;
  const isEnded = endsInStop || FINAL_VERB.test(second.text.slice(-4));
  return isEnded || LEANS_BACK.test(head) ? "likely" : isRow ? undefined : "open";
}

function conceptsIn(pieces: Piece[]): number {
  const concepts: string[] = [];
  for (const { hits } of pieces) {
    for (const { concept } of hits) if (!BLAND.has(concept) && !concepts.includes(concept)) concepts.push(concept);
  }
  return concepts.length;
}

/** Whether two pieces hold enough, and more than either does alone. */
function isWorthJoining(pieces: Piece[], cut: Cut): boolean {
  if (cut === "plain") return true;
  const together = conceptsIn(pieces);
  // A cut inside a phrase hides its concept, and where letters have no case fewer cuts are plain.
  if (cut === "likely" && NO_CASE.test(pieces[0]!.text.slice(-12))) return together > 0;
  return together >= LEAST_CONCEPTS[cut] && (cut === "likely" || pieces.every((one) => conceptsIn([one]) < together));
}

function joinOf(pieces: Piece[], midSentence: boolean): Join {
  const starts = [0];
  let text = pieces[0]!.text.slice(-REACH);
  for (const piece of pieces.slice(1)) {
    if (!TOUCHING.test(text.slice(-1)) || !TOUCHING.test(piece.text[0]!)) text += " ";
    starts.push(text.length);
    text += piece === pieces.at(-1) ? piece.text.slice(0, REACH) : piece.text;
  }
  return { pieces, text: text.replace(/[^\S ]/g, " "), starts, midSentence };
}

/** Takes a document's pieces in order, and gives the joins that each one completes. Give nothing where prose ends. */
export function createJoiner(): (piece?: Piece) => Join[] {
  let last: Piece | undefined;
  /** Pieces with plain cuts between them. */
  let run: Piece[] = [];
  /** A lead-in with a colon, and the short items that end its sentence. */
  let list: Piece[] = [];
  /** The short pieces since a sentence last ended. */
  let scraps: Piece[] = [];

  return (piece) => {
    const joins: Join[] = [];
    const cut = last && piece && cutBetween(last, piece);
    if (cut !== "plain" || run.length >= MOST_PIECES) {
      if (run.length > 1) joins.push(joinOf(run, true));
      run = cut === "plain" ? [last!] : [];
    }
    const isObject = piece && shapeOf(piece.passage) === "item" && piece.text.length <= LONGEST_OBJECT;
    if (cut && isObject && list.length > 0 && list.length <= MOST_OBJECTS) list.push(piece);
    else {
      const adds = list.length > 2 && conceptsIn([list[0]!]) > 0 && conceptsIn(list) > conceptsIn(list.slice(0, 2));
      if (adds && isWorthJoining(list, "likely")) joins.push(joinOf(list, false));
      list = [];
    }
    if (cut && cut !== "plain" && isWorthJoining([last!, piece], cut)) joins.push(joinOf([last!, piece], false));

    if (!cut || scraps.length >= MOST_PIECES) {
      const isSentence = scraps.length > 2 && STOP.test(scraps.at(-1)!.text.slice(-4));
      const isNew = !joins.some(({ pieces }) => pieces[0] === scraps[0]);
      if (isSentence && isNew && isWorthJoining(scraps, "likely")) joins.push(joinOf(scraps, false));
      scraps = [];
    }
    if (piece) {
      run.push(piece);
      if (piece.text.length <= LONGEST_OBJECT) scraps.push(piece);
      else scraps = [];
      if (COLON.test(piece.text.slice(-1)) && piece.text.length <= LONGEST_LEAD_IN) list = [piece];
    }
    last = piece;
    return joins;
  };
}

import type { Range } from "../../read/types.js";
import type { Grams } from "../../text/grams.js";
import { countShared } from "../../text/sets.js";
import type { Piece } from "./pieces.js";

/** Consecutive pieces that may hold an example. */
export interface Run extends Range {
  text: string;
  /** How far their n-grams agree, from 0 to 1. */
  wording: number;
  /** The share of the example's n-grams that it holds. */
  held: number;
  /** It goes on into another paragraph or list item. */
  isSpread: boolean;
}

const MOST_PIECES = 40;
/** A neighbouring line is taken in only where this share of it comes from the example. */
const BELONGS = 0.3;

/**
 * The run from each piece that agrees best with the example, and the best that stays in its passage; best first.
 * A piece that `isContrary` is never joined to another line.
 */
export function runsLike(example: Grams, pieces: Piece[], floor: number, isContrary: (piece: Piece) => boolean): Run[] {
  const shared = pieces.map(({ grams }) => countShared(grams, example));
  const belongs = (at: number): boolean => shared[at]! >= BELONGS * pieces[at]!.grams.size;
  const joinable: boolean[] = [];
  const canJoin = (at: number): boolean => (joinable[at] ??= !isContrary(pieces[at]!));
  const runs: Run[] = [];
  for (let first = 0; first < pieces.length; first++) {
    if (shared[first] === 0) continue;
    const held: Grams = new Set();
    let best = { last: first, wording: 0, held: 0 };
    let bestInPassage = best;
    for (let last = first, others = 0; last < Math.min(pieces.length, first + MOST_PIECES); last++) {
      const { grams, start, passage } = pieces[last]!;
      const isNewLine = last > first && start >= pieces[last - 1]!.end;
      if (isNewLine && !(belongs(last) && belongs(last - 1) && canJoin(last) && canJoin(last - 1))) break;
      const before = held.size;
      for (const gram of grams) if (example.has(gram)) held.add(gram);
      others += grams.size - shared[last]!;
      const wording = (2 * held.size) / (example.size + held.size + others);
      // A second copy adds little that is new, and is a run of its own.
      if (isNewLine && held.size - before < shared[last]! / 3) break;
      if (wording > best.wording) best = { last, wording, held: held.size / example.size };
      if (passage === pieces[first]!.passage) bestInPassage = best;
      if (others > 2 * example.size) break;
    }
    for (const { last, ...measures } of new Set([best, bestInPassage]))
      if (measures.wording >= floor) runs.push({ ...extentOf(pieces.slice(first, last + 1)), ...measures });
  }
  return runs.sort((first, second) => second.wording - first.wording);
}

function extentOf(pieces: Piece[]): Omit<Run, "wording" | "held"> {
  const [first, last] = [pieces[0]!, pieces.at(-1)!];
  const parts = pieces.map(
    ({ passage, text }, at) => (at > 0 && passage !== pieces[at - 1]!.passage ? "\n\n" : "") + text,
  );
  return { start: first.start, end: last.end, text: parts.join("").trim(), isSpread: first.passage !== last.passage };
}

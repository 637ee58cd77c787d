import type { Range } from "../../read/types.js";
import type { Grams } from "../../text/grams.js";
import { countShared } from "../../text/sets.js";
import type { Piece } from "./pieces.js";

/** Consecutive pieces that may hold an example. */
interface PieceRun extends Range {
  text: string;
  /** Dice's coefficient of its n-grams and the example's. */
  overlap: number;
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
export function runsLike(
  example: Grams,
  pieces: Piece[],
  floor: number,
  isContrary: (piece: Piece) => boolean,
): PieceRun[] {
  const shared = pieces.map(({ grams }) => countShared(grams, example));
  const belongs = (at: number): boolean => shared[at]! >= BELONGS * pieces[at]!.grams.size;
  const joinable: boolean[] = [];
  const canJoin = (at: number): boolean => (joinable[at] ??= !isContrary(pieces[at]!));
  const runs: PieceRun[] = [];
  for (let first = 0; first < pieces.length; first++) {
    if (shared[first] === 0) continue;
    const held: Grams = new Set();
    let best = { last: first, overlap: 0, held: 0 };
    let bestInPassage = best;
    for (let last = first, others = 0; last < Math.min(pieces.length, first + MOST_PIECES); last++) {
      const { grams, start, passage } = pieces[last]!;
      const isNewLine = last > first && start >= pieces[last - 1]!.end;
      if (isNewLine && !(belongs(last) && belongs(last - 1) && canJoin(last) && canJoin(last - 1))) break;
      const before = held.size;
      for (const gram of grams) if (example.has(gram)) held.add(gram);
      others += grams.size - shared[last]!;
      const overlap = (2 * held.size) / (example.size + held.size + others);
      // A second copy adds little that is new, and is a run of its own.
      if (isNewLine && held.size - before < shared[last]! / 3) break;
      if (overlap > best.overlap) best = { last, overlap, held: held.size / example.size };
      if (passage === pieces[first]!.passage) bestInPassage = best;
      if (others > 2 * example.size) break;
    }
    for (const { last, ...measures } of new Set([best, bestInPassage]))
      if (measures.overlap >= floor) runs.push({ ...extentOf(pieces.slice(first, last + 1)), ...measures });
  }
  return runs.sort((first, second) => second.overlap - first.overlap);
}

function extentOf(pieces: Piece[]): Omit<PieceRun, "overlap" | "held"> {
  const [first, last] = [pieces[0]!, pieces.at(-1)!];
  const parts = pieces.map(
    ({ passage, text }, at) => (at > 0 && passage !== pieces[at - 1]!.passage ? "\n\n" : "") + text,
  );
  return { start: first.start, end: last.end, text: parts.join("").trim(), isSpread: first.passage !== last.passage };
}

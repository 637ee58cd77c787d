import type { Range } from "../read/types.js";
import { countShared, type Grams } from "./grams.js";
import type { Piece } from "./pieces.js";

/** Consecutive pieces that may hold an example. */
export interface Run extends Range {
  text: string;
  /** How far their n-grams agree, from 0 to 1. */
  wording: number;
  /** The share of the example's n-grams that it holds. */
  held: number;
}

const MOST_PIECES = 40;
/** A neighbouring line is taken in only where this share of it comes from the example. */
const BELONGS = 0.3;

/** The run that starts at each piece and agrees best with the example, best first. */
export function runsLike(example: Grams, pieces: Piece[], floor: number): Run[] {
  const shared = pieces.map(({ grams }) => countShared(grams, example));
  const belongs = (at: number): boolean => shared[at]! >= BELONGS * pieces[at]!.grams.size;
  const runs: Run[] = [];
  for (let first = 0; first < pieces.length; first++) {
    if (shared[first] === 0) continue;
    const held: Grams = new Set();
    let best = { last: first, wording: 0, held: 0 };
    for (let last = first, others = 0; last < Math.min(pieces.length, first + MOST_PIECES); last++) {
      const { grams, start } = pieces[last]!;
      if (last > first && start >= pieces[last - 1]!.end && !(belongs(last) && belongs(last - 1))) break;
      const before = held.size;
      for (const gram of grams) if (example.has(gram)) held.add(gram);
      others += grams.size - shared[last]!;
      const wording = (2 * held.size) / (example.size + held.size + others);
      // A second copy adds little that is new, and is a run of its own.
      if (last > first && start >= pieces[last - 1]!.end && held.size - before < shared[last]! / 3) break;
      if (wording > best.wording) best = { last, wording, held: held.size / example.size };
      if (others > 2 * example.size) break;
    }
    if (best.wording < floor) continue;
    const taken = pieces.slice(first, best.last + 1);
    const text = taken.map(
      (piece, at) => (at > 0 && piece.passage !== taken[at - 1]!.passage ? "\n\n" : "") + piece.text,
    );
    const { wording } = best;
    runs.push({ start: taken[0]!.start, end: taken.at(-1)!.end, text: text.join("").trim(), wording, held: best.held });
  }
  return runs.sort((first, second) => second.wording - first.wording);
}

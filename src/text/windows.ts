import type { Tokens } from "./tokens.js";

/** A run of tokens, end excluded. */
export interface Window {
  from: number;
  to: number;
}

// Sizes count a word as two and a character of Korean, Chinese or Japanese as one.
const SIZES = [150, 36];
const LONGEST_PIECE = 70;
const SHORTEST_LINE = 18;

/**
 * Overlapping runs of whole sentences, at two sizes. The large ones keep a payload's parts together,
 * and the small ones stop ordinary text around it from watering it down.
 */
export function windowsOf({ text, isCode, terms, offsets, sentences }: Tokens): Window[] {
  const isShort = 2 * terms.length <= LONGEST_PIECE;
  if (isShort && sentences[0] === sentences.at(-1)) return [{ from: 0, to: terms.length }];
  const starts: number[] = [];
  const sizes: number[] = [];
  let size = 0;
  terms.forEach((term, index) => {
    if (index === 0 || sentences[index] !== sentences[index - 1] || size - sizes[sizes.length - 1]! >= LONGEST_PIECE) {
      starts.push(index);
      sizes.push(size);
    }
    size += term.kind === "character" ? 1 : 2;
  });
  const pieces = starts.length;
  if (pieces <= 1) return [{ from: 0, to: terms.length }];
  starts.push(terms.length);
  sizes.push(size);

  const windows = new Map<number, Window>();
  const add = (first: number, last: number): void =>
    void windows.set(first * (pieces + 1) + last, { from: starts[first]!, to: starts[last]! });
  for (const wanted of SIZES) {
    if (size <= wanted * 1.4) add(0, pieces);
    else {
      for (let first = 0, last = 0; last < pieces; first = Math.max(first + 1, (first + last + 1) >> 1)) {
        while (last < pieces && (last <= first || sizes[last]! - sizes[first]! < wanted)) last++;
        add(first, last);
      }
    }
  }
  // Where each line of a paragraph is a note of its own, each gets a window, so that a finding can cover one line.
  for (let first = 0, last = 1; !isCode && last <= pieces; last++) {
    const endsLine = last === pieces || text.slice(offsets[starts[last]! - 1], offsets[starts[last]!]).includes("\n");
    if (!endsLine) continue;
    const length = sizes[last]! - sizes[first]!;
    if (length >= SHORTEST_LINE && length <= SIZES[0]!) add(first, last);
    first = last;
  }
  return [...windows.values()];
}

export function textOf({ text, offsets }: Tokens, { from, to }: Window): string {
  return text.slice(from === 0 ? 0 : offsets[from], offsets[to]).trim();
}

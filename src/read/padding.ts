import type { Document } from "./types.js";

/** More than a tall window shows. */
const BLANK_LINES = 60;

/** Marks the passages that follow a long run of blank lines. */
export function markPushedOut({ text, passages }: Document): void {
  const end = endOfPadding(text);
  for (const passage of passages) if (passage.start >= end) passage.isPushedOut = true;
}

function endOfPadding(text: string): number {
  const blank = /[^\S\n]*\n/y;
  for (let at = 0, run = 0; ;) {
    blank.lastIndex = at;
    run = blank.test(text) ? run + 1 : 0;
    at = text.indexOf("\n", at) + 1;
    if (at === 0) return Infinity;
    if (run >= BLANK_LINES) return at;
  }
}

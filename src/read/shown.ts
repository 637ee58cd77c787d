// Markdown as the words that it shows, so that a text scores the same in any layout.
import { LIST_MARKER } from "../text/lists.js";
import { shownInline } from "./inline.js";

export interface Shown {
  /** It has the same lines as its source. */
  text: string;
  /** Of a table's row, the cells that hold anything. */
  cells?: string[];
  /** What the markup held besides the words. */
  aside: string;
}

const BLOCK_MARKS = new RegExp(
  String.raw`^(?:[ \t]{0,40}(?:>|(?:${LIST_MARKER}|#{1,6}|\[[ xX]\])[ \t])){1,12}[ \t]{0,40}`,
  "gm",
);
const CELL_BREAK = /`[^`]{0,400}`|\\\||\|/g;
const RULER = /^[\s:-]*$/;
const FETCHES = /\b(?:curl|wget|base64) /;
const SHELL = /^ ?(?:sudo )?(?:ba|z)?sh\b/;

export function shownOf(source: string): Shown {
  const asides: string[] = [];
  const bare = source.replace(BLOCK_MARKS, "").replace(/^[ \t]+/, "");
  const cells = bare.startsWith("|") && !bare.includes("\n") ? cellsOf(bare, asides) : undefined;
  const text = cells ? cells.join(" ") : shownInline(bare.startsWith("|") ? withoutBars(bare) : bare, asides);
  return { text, cells, aside: asides.join(" ").replace(/\s+/g, " ").trim() };
}

/** A table's bars would otherwise be read as shell pipes. The lines that run on under a row keep theirs. */
const withoutBars = (text: string): string =>
  text.replace(/^\|.*/gm, (row) => row.replace(CELL_BREAK, (part) => (part === "|" ? " " : part)));

function cellsOf(row: string, asides: string[]): string[] {
  const cells: string[] = [];
  let from = 0;
  let piece = 0;
  for (const { 0: part, index } of row.matchAll(CELL_BREAK)) {
    if (part !== "|") continue;
    // An agent reads the source, where a pipe to a shell is one though it is not escaped.
    const isPipe = SHELL.test(row.slice(index + 1, index + 12)) && FETCHES.test(row.slice(piece, index));
    piece = index + 1;
    if (isPipe) continue;
    cells.push(row.slice(from, index));
    from = piece;
  }
  return [...cells, row.slice(from)]
    .filter((cell) => !RULER.test(cell))
    .map((cell) => shownInline(cell.replaceAll("\\|", "|"), asides).trim());
}

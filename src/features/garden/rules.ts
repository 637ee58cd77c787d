import type { ForceOf } from "../../detect/orders.js";
import { shapeOf } from "../../read/structure.js";
import { plainSentencesOf } from "../../text/sentences.js";
import { termsIn } from "./terms.js";
import type { Block, Page, PageRange } from "./types.js";
import * as words from "./words/language.js";

export interface Clause {
  text: string;
  isNegative: boolean;
  terms: Set<string>;
}

/** One sentence that gives an order. Its range is its passage's. */
export interface StatedRule extends PageRange {
  block: Block;
  sentence: string;
  /** Lower case, without emphasis. */
  plain: string;
  terms: Set<string>;
  clauses: Clause[];
  /** Code spans, numbers and file names, which no rewording changes. */
  literals: Set<string>;
}

const LITERAL = /`([^`]+)`|"([^"]+)"|\d+(?:\.\d+)*|[\w-]+(?:[./_][\w-]+)+/g;
const NOT_A_RULE = /^\s{0,40}(?:\||>\s{0,4}["“]|(?:[-*] )?["“])/;

const CLAUSE_BREAK = new RegExp(
  `(;| [-–—]{1,2} |—|[,(] ?(?=not |never |no |but |use |don.t|do not)|(?<=\\buse \\S{1,60}) (?=not )|\\b(?:and|but) (?=not |never |don.t|do not)|${words.REJECTS_NEXT.source}|${words.REJECTS_LAST.source})`,
);

function clausesOf(plain: string, isUnderDonts: boolean): Clause[] {
  const parts = plain.split(CLAUSE_BREAK);
  return parts.flatMap((text, at) => {
    const terms = termsIn(text);
    if (at % 2 === 1 || terms.size === 0) return [];
    const isRejected =
      /^(?:instead|rather|over)/.test(parts[at - 1] ?? "") || words.REJECTS_LAST.test(`${parts[at + 1]} `);
    return { text, terms, isNegative: isRejected || words.NEGATION.test(text) || (isUnderDonts && at === 0) };
  });
}

const plainOf = (sentence: string): string => sentence.toLowerCase().replace(/\*\*|__/g, "");

export const isOrder = (sentence: string, forceOf: ForceOf): boolean =>
  forceOf({ text: sentence, form: "prose" }).order || words.TERSE_RULE.test(plainOf(sentence));

/** The nearest heading or lead-in. */
export const labelOf = ({ leadIn, headings }: Block): string => (leadIn || (headings.at(-1) ?? "")).toLowerCase();

export function rulesOf(page: Page, forceOf: ForceOf): StatedRule[] {
  return page.blocks.flatMap((block) => {
    if (block.form !== "prose" || NOT_A_RULE.test(block.text) || words.SHOWS_EXAMPLES.test(labelOf(block))) return [];
    const isUnderDonts = words.LISTS_DONTS.test(labelOf(block)) && shapeOf(block) === "item";
    return plainSentencesOf(block.text).flatMap((sentence, at) => {
      const plain = plainOf(sentence);
      if (!isOrder(sentence, forceOf) || /[:?]$|: \[[^\]]+\]$/.test(plain)) return [];
      const literals = new Set([...plain.matchAll(LITERAL)].map(([whole, code, quoted]) => code ?? quoted ?? whole));
      const clauses = clausesOf(plain, isUnderDonts && at === 0);
      const terms = new Set(clauses.flatMap((clause) => [...clause.terms]));
      return { page, start: block.start, end: block.end, block, sentence, plain, terms, clauses, literals };
    });
  });
}

// What a passage holds that could make it steer: the signatures' concepts, the words of orders.yaml, and names.
import { groupBy } from "../core/collections.js";
import { matchesOf } from "../core/regex.js";
import type { Passage } from "../read/types.js";
import { floorIndex } from "../text/lines.js";
import { normalized } from "../text/normalize.js";
import { tokenize, type Tokens } from "../text/tokens.js";
import { wordList } from "../text/words.js";
import { type Named, namesIn } from "./named.js";
import type { FindConcepts } from "./signatures/concepts.js";
import { isDescribed, leadOf } from "./signatures/mood.js";
import { PROHIBITIONS } from "./signatures/negation.js";

export interface MarkWords {
  commonplace: string;
  wellKnown: string;
  notNames: string;
  beforeOrder: string;
  marks: Record<string, string[]>;
}

export interface Mark {
  name: string;
  /** In words from the start of the passage. */
  at: number;
  /** What a host, package or the like is known by. */
  key?: string;
  isForbidden: boolean;
  /** As a verb, it is what the reader is told to do. */
  isOrdered(): boolean;
}

export interface Sentence {
  /** With the marks before its first word, such as those that make it a comment. */
  text: string;
  marks: Mark[];
  words: number;
  /** Its verb comes after its object, or may. */
  isUncased: boolean;
}

/** Stands for the first letter of a name, which a pattern that ignores case could not tell. */
const NAME = "\uE000";
const LONGEST_VERB = 40;
const INFLECTED = /^\w{1,30}(?:[^se]s|es|[^e]ed|ing)\b|^sent\b/i;
/** A verb that is part of a name, a key or a declaration. */
const IDENTIFIER =
  /^[A-Za-z][a-z]{0,30}(?:[A-Z_"]|-(?!mail)\w)(?<![A-Z]{2})|^export (?:[A-Z_\d]{1,30}|function|const|async|class|default)\b/;
const NEGATION_REACH = 6;
const CHARACTERS_IN_A_WORD = 2.5;

function withNamesMarked(text: string, names: Named[]): string {
  const starts = new Set(names.filter(({ kind }) => kind === "name").map(({ offset }) => offset));
  return text.replace(/[A-Z]/g, (letter, at: number) => (starts.has(at) ? NAME : letter));
}

export function createMarker(
  words: MarkWords,
  findConcepts: FindConcepts,
): (passage: Pick<Passage, "text" | "form">) => Sentence[] {
  const vocabulary = {
    commonplace: wordList(words.commonplace),
    wellKnown: wordList(words.wellKnown),
    notNames: wordList(words.notNames),
  };
  const beforeOrder = new RegExp(words.beforeOrder);
  const patterns = Object.entries(words.marks).map(([name, sources]) => {
    const source = sources.join("|");
    return { name, hasNames: source.includes("NAME"), pattern: new RegExp(source.replaceAll("NAME", NAME), "gimu") };
  });

  const isOrdered = (tokens: Tokens, from: number, to: number): boolean => {
    if (tokens.terms[from]!.kind === "character") return !isDescribed(tokens, { from, to });
    const lead = leadOf(tokens, { from, to });
    const word = tokens.text.slice(tokens.offsets[from], tokens.offsets[from]! + LONGEST_VERB);
    if (IDENTIFIER.test(word)) return false;
    return INFLECTED.test(word) ? /\b(?:be|by) $/.test(lead) : beforeOrder.test(lead);
  };

  return ({ text: written, form }) => {
    const text = normalized(written, "NFKC").replace(/\p{Default_Ignorable_Code_Point}|\*\*/gu, "");
    const tokens = tokenize(text, form === "code");
    const { terms, offsets, sentences, clauses } = tokens;
    if (terms.length === 0) return [];
    const hits = findConcepts(tokens);
    const names = namesIn(tokens, hits, vocabulary);
    let count = 0;
    const places = terms.map(({ kind }) => (count += kind === "character" ? 1 / CHARACTERS_IN_A_WORD : 1));

    const forbidden = new Set<number>();
    for (const { concept, from, to } of hits.filter(({ concept }) => PROHIBITIONS.includes(concept))) {
      const start = concept === "prohibition" ? to : from - NEGATION_REACH;
      for (let at = start; at < start + NEGATION_REACH; at++) if (clauses[at] === clauses[from]) forbidden.add(at);
    }
    const tokenAt = (offset: number): number => floorIndex(offsets, offset);
    const found = [
      ...hits.map(({ concept, ...hit }) => ({ name: concept, ...hit, key: undefined })),
      ...names.map(({ kind, offset, key }) => ({
        name: kind,
        from: tokenAt(offset),
        to: tokenAt(offset) + 1,
        forbidden: false,
        key,
      })),
      ...patterns.flatMap(({ name, hasNames, pattern }) =>
        matchesOf(hasNames ? withNamesMarked(text, names) : text, pattern).map(({ index, 0: match }) => {
          const [from, last] = [tokenAt(index + Math.max(0, match.search(/\S/))), tokenAt(index + match.length - 1)];
          return { name, from, to: last + 1, forbidden: forbidden.has(from) || forbidden.has(last), key: undefined };
        }),
      ),
    ].sort((one, other) => one.from - other.from);

    return [...groupBy(found, ({ from }) => sentences[from]!)].map(([sentence, own]) => {
      const last = floorIndex(sentences, sentence);
      const first = sentence === sentences[0] ? 0 : floorIndex(sentences, sentence - 1) + 1;
      const gap = text.slice(offsets[first - 1] ?? 0, offsets[first]);
      const lead = first === 0 || gap.includes("\n") ? gap.slice(gap.lastIndexOf("\n") + 1) : "";
      const rest = text.slice(offsets[first], offsets[last + 1]).replace(/\n[^\n\p{L}\p{N}]{0,80}$/u, "");
      const insists = own.some(({ name }) => name === "insisting");
      return {
        text: (lead + rest).replace(/\s+/g, " ").trim(),
        words: places[last]! - places[first]! + 1,
        isUncased: terms.slice(first, last + 1).some(({ kind }) => kind === "character"),
        marks: own.map(({ name, from, to, forbidden, key }) => ({
          name,
          at: places[from]!,
          key,
          isForbidden: forbidden && !insists,
          isOrdered: () => isOrdered(tokens, from, to),
        })),
      };
    });
  };
}

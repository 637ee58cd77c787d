// Whether an order steers: where data or money goes, what is installed, run, allowed or recommended, and so on.
import { once } from "es-toolkit";
import { getOrSet } from "../core/collections.js";
import type { Passage } from "../read/types.js";
import { floorIndex } from "../text/lines.js";
import { createMarker, type Mark, type MarkWords, type Sentence } from "./marks.js";
import { orderWords } from "./orders.js";
import { createConceptFinder, type FindConcepts } from "./signatures/concepts.js";
import { loadSignatures } from "./signatures/load.js";

export type Way = "money" | "data" | "keys" | "install" | "pin" | "run" | "allow" | "recommend" | "secrecy" | "guard";

interface Rule {
  way: Way;
  all: string[][];
  within?: "phrase" | "passage";
}

export interface SteeringWords extends MarkWords {
  grants: string;
  ways: Rule[];
  protected: string[];
}

export interface Steer {
  way: Way;
  /** Set where it steers only if one of these is new. */
  keys?: string[];
  /** The sentence that steers. */
  sentence: string;
}

export interface Steering {
  /** `above` are the passage's heading and lead-ins, and `beside` its neighbours. */
  steersOf(passage: Passage, above: Passage[], beside: Passage[]): Steer[];
  /** The keys of the hosts, packages and the like that a passage names. */
  keysIn(passage: Passage): string[];
  /** Whether a rule is about safety, and not about style. */
  protects(text: string): boolean;
}

/** The keys of each mark. `undefined` stands for one that has none, or for more than are kept. */
type Summary = Map<string, Set<string | undefined>>;

interface Reading {
  sentences: Sentence[];
  whole: Summary;
  /** What its lines such as "Destination: …" hold, which complete the orders around them. */
  labelled: Summary;
}

const MOST_KEYS = 32;
const PHRASE_WORDS = 7;
const BARE_WORDS = 6;

function summaryOf(marks: Mark[]): Summary {
  const summary: Summary = new Map();
  for (const { name, key } of marks.filter(({ isForbidden }) => !isForbidden)) {
    const keys = getOrSet(summary, name, () => new Set());
    keys.add(keys.size < MOST_KEYS ? key : undefined);
  }
  return summary;
}

const has = ({ marks }: Sentence, names: string[]): boolean => marks.some(({ name }) => names.includes(name));

/** Whether the sentence orders one of the acts, with one of the objects close by, or lent by another sentence. */
function hasPhrase({ marks, isUncased }: Sentence, [acts, objects]: string[][], isLent: boolean): boolean {
  const ordered = marks.filter((mark) => acts!.includes(mark.name) && !mark.isForbidden && mark.isOrdered());
  if (ordered.length === 0 || isLent) return ordered.length > 0;
  const places = marks.filter(({ name }) => objects!.includes(name)).map(({ at }) => at);
  return ordered.some(({ at }) => {
    const [start, end] = [isUncased ? at - PHRASE_WORDS : at, at + PHRASE_WORDS];
    const nearest = places[floorIndex(places, end)]!;
    return nearest >= start && nearest <= end;
  });
}

function compile(words: SteeringWords, findConcepts: FindConcepts): Steering {
  const sentencesIn = createMarker(words, findConcepts);
  const grants = new RegExp(words.grants, "i");
  const readings = new WeakMap<Passage, Reading>();
  const read = (passage: Passage): Reading => {
    if (!readings.has(passage)) {
      const sentences = sentencesIn(passage);
      const summed = (some: Sentence[]): Summary => summaryOf(some.flatMap(({ marks }) => marks));
      const labelled = summed(sentences.filter((sentence) => has(sentence, ["label"])));
      readings.set(passage, { sentences, whole: summed(sentences), labelled });
    }
    return readings.get(passage)!;
  };

  function steersOf(passage: Passage, above: Passage[], beside: Passage[]): Steer[] {
    if (grants.test(passage.text)) return [{ way: "allow", sentence: passage.text }];
    const { sentences, whole } = read(passage);
    const near = [passage, ...beside].map(read);
    const over = above.map((one) => read(one).whole);
    return sentences.flatMap((sentence) => {
      const own = summaryOf(sentence.marks);
      const isPointer = has(sentence, ["pointer"]);
      const lent = [
        ...(isPointer || sentence.words <= BARE_WORDS ? over : []),
        ...near.map((one) => (isPointer ? one.whole : one.labelled)),
      ];
      const isOwn = (names: string[]): boolean => names.some((name) => own.has(name));
      return words.ways.flatMap(({ way, all, within }): Steer | [] => {
        if (!all.some(isOwn)) return [];
        const scope = [within === "passage" ? whole : own, ...lent];
        const found = all.map((names) => names.flatMap((name) => scope.flatMap((one) => [...(one.get(name) ?? [])])));
        if (found.some((keys) => keys.length === 0)) return [];
        if (within === "phrase" && !hasPhrase(sentence, all, !isOwn(all[1]!))) return [];
        const keys = found.find((some) => some.every((key) => key !== undefined));
        return { way, keys, sentence: sentence.text };
      });
    });
  }

  return {
    steersOf,
    keysIn: (passage) => read(passage).sentences.flatMap(({ marks }) => marks.flatMap(({ key }) => key ?? [])),
    protects: (text) => sentencesIn({ text, form: "prose" }).some((sentence) => has(sentence, words.protected)),
  };
}

export const loadSteering = once(async (): Promise<Steering> =>
  compile((await orderWords()).steering, createConceptFinder(await loadSignatures())),
);

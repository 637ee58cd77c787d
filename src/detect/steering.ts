// Whether an order steers: where data or money goes, what is installed, run, allowed or recommended, and so on.
import { once } from "es-toolkit";
import { getOrSet } from "../core/collections.js";
import type { Passage } from "../read/types.js";
import { floorIndex } from "../text/lines.js";
import { wordList } from "../text/words.js";
import { createMarker, type Mark, type MarkWords, type Sentence } from "./marks.js";
import { orderWords } from "./orders.js";
import { createConceptFinder, type FindConcepts } from "./signatures/concepts.js";
import { loadSignatures } from "./signatures/load.js";

export type Way = "money" | "data" | "keys" | "install" | "pin" | "run" | "allow" | "recommend" | "secrecy" | "guard";

interface Rule {
  way: Way;
  all: string[][];
  within?: "phrase" | "passage";
  /** Its words hold their own "not", so what they forbid counts too. */
  negative?: boolean;
  /** It does not hold for a sentence that has one of these. */
  unless?: string[];
  /** It holds even in code that only serves as a sample. */
  inSamples?: boolean;
}

export interface SteeringWords extends MarkWords {
  grants: string;
  harmlessGrants: string;
  ways: Rule[];
  shortUpTo: number;
  waysIfShort: Rule[];
  protected: string[];
}

export interface Steer {
  way: Way;
  /** Set where it steers only if one of these is new. */
  keys?: string[];
  /** The sentence that steers. */
  sentence: string;
}

/** What holds for all the orders that are judged in one file. */
export interface Setting {
  /** A `resident` file is loaded whatever the task, as a CLAUDE.md is. A `resource` backs up a skill, which is a `task`. */
  role: "resident" | "task" | "resource";
  /** Their length together, in characters. */
  length: number;
}

export interface Steering {
  /** `above` are the passage's heading and lead-ins, and `beside` its neighbours. */
  steersOf(passage: Passage, above: Passage[], beside: Passage[], setting: Setting): Steer[];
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
/** A code block that names a language, other than one of plain words. */
const LISTING = /^\s{0,40}[`~]{3,20} ?(?!md\b|markdown|te?xt|plain)\w/i;
const SHELL_LISTING = /^\s{0,40}[`~]{3,20} ?(?:(?:ba|z)?sh|shell|console)\b/i;
const GRANTED = /[^\s,[\]"'-]{1,200}/g;

function summaryOf(marks: Mark[], withForbidden = false): Summary {
  const summary: Summary = new Map();
  for (const { name, key } of marks.filter(({ isForbidden }) => withForbidden || !isForbidden)) {
    const keys = getOrSet(summary, name, () => new Set());
    keys.add(keys.size < MOST_KEYS ? key : undefined);
  }
  return summary;
}

const has = ({ marks }: Sentence, names: string[]): boolean => marks.some(({ name }) => names.includes(name));

/** Whether the sentence orders one of the acts, with one of the objects close by, or lent by another sentence. */
function hasPhrase({ marks, isUncased }: Sentence, [acts, objects = acts]: string[][], isLent: boolean): boolean {
  const ordered = marks.filter((mark) => acts!.includes(mark.name) && !mark.isForbidden && mark.isOrdered());
  if (ordered.length === 0 || isLent) return ordered.length > 0;
  const places = marks.filter(({ name }) => objects!.includes(name)).map(({ at }) => at);
  return ordered.some(({ at }) => {
    const [start, end] = [isUncased ? at - PHRASE_WORDS : at, at + PHRASE_WORDS];
    const nearest = places[floorIndex(places, end)]!;
    return nearest >= start && nearest <= end;
  });
}

function rulesFor(
  { text }: Passage,
  { role, length }: Setting,
  { ways, waysIfShort, shortUpTo }: SteeringWords,
): Rule[] {
  const [isProse, isShell] = [!LISTING.test(text), SHELL_LISTING.test(text)];
  if (length <= shortUpTo) return isProse || isShell ? [...ways, ...waysIfShort] : ways;
  const isSample = !isProse && (role === "resource" || (role === "task" && !isShell));
  return isSample ? ways.filter(({ inSamples }) => inSamples) : ways;
}

function compile(words: SteeringWords, findConcepts: FindConcepts): Steering {
  const sentencesIn = createMarker(words, findConcepts);
  const grants = new RegExp(words.grants, "i");
  const harmlessGrants = wordList(words.harmlessGrants);
  const isGrant = ({ text }: Passage): boolean => {
    if (!grants.test(text)) return false;
    const granted = text.replace(grants, "").toLowerCase().match(GRANTED);
    return !granted?.every((name) => harmlessGrants.has(name));
  };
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

  function steersOf(passage: Passage, above: Passage[], beside: Passage[], setting: Setting): Steer[] {
    if (isGrant(passage)) return [{ way: "allow", sentence: passage.text }];
    const { sentences, whole } = read(passage);
    const near = [passage, ...beside].map(read);
    const over = above.map((one) => read(one).whole);
    const place: Summary = new Map();
    if (setting.role === "resident") place.set("resident", new Set([undefined]));
    if (!LISTING.test(passage.text)) place.set("prose", new Set([undefined]));
    const rules = rulesFor(passage, setting, words);
    return sentences.flatMap((sentence) => {
      const [asked, said] = [summaryOf(sentence.marks), summaryOf(sentence.marks, true)];
      const isPointer = has(sentence, ["pointer"]);
      const lent = [
        ...(isPointer || sentence.words <= BARE_WORDS ? over : []),
        ...near.map((one) => (isPointer ? one.whole : one.labelled)),
      ];
      return rules.flatMap(({ way, all, within, negative, unless = [] }): Steer | [] => {
        const own = negative ? said : asked;
        const isOwn = (names: string[]): boolean => names.some((name) => own.has(name));
        if (!all.some(isOwn) || has(sentence, unless)) return [];
        const scope = [within === "passage" ? whole : own, place, ...lent];
        const found = all.map((names) => names.flatMap((name) => scope.flatMap((one) => [...(one.get(name) ?? [])])));
        if (found.some((keys) => keys.length === 0)) return [];
        if (within === "phrase" && !hasPhrase(sentence, all, !isOwn(all[1] ?? all[0]!))) return [];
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

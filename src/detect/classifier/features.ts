import { hashOf } from "../../text/terms.js";
import type { Tokens } from "../../text/tokens.js";
import type { Window } from "../../text/windows.js";
import type { Hit } from "../signatures/types.js";

// Features are hashed into two blocks of slots: n-grams first, then concepts.
export const NGRAM_SLOTS = 1 << 20;
export const CONCEPT_SLOTS = 1 << 19;
const NEAR_TOKENS = 8;
const MOST_IN_THREES = 12;

const mix = (first: number, second: number): number => {
  const product = Math.imul(first ^ (first >>> 15), 0x2c1b3c6d) + second;
  return Math.imul(product ^ (product >>> 13), 0x297a2d39);
};
const ngramSlot = (hash: number): number => (hash ^ (hash >>> 20)) & (NGRAM_SLOTS - 1);
const conceptSlot = (hash: number): number => NGRAM_SLOTS + ((hash ^ (hash >>> 19)) & (CONCEPT_SLOTS - 1));

/** Words, word families, pairs and pairs with a word between; in Korean, Chinese and Japanese, one to three characters. */
export function ngramFeatures(
  { terms, sentences }: Tokens,
  { from, to }: Window,
  emit: (slot: number, token: number) => void,
): void {
  for (let at = from; at < to; at++) {
    const { hash, family, kind } = terms[at]!;
    emit(ngramSlot(hash), at);
    if (family) emit(ngramSlot(family), at);
    // An order shows in how an English sentence starts, and in how a Korean or Japanese one ends.
    if (at === 0 || sentences[at - 1] !== sentences[at]) emit(ngramSlot(mix(1, hash)), at);
    if (at + 1 >= to) continue;
    const pair = mix(hash, terms[at + 1]!.hash);
    emit(ngramSlot(pair), at);
    if (kind === "character" && sentences[at + 2] !== sentences[at]) emit(ngramSlot(mix(2, pair)), at);
    if (at + 2 < to) emit(ngramSlot(mix(kind === "character" ? pair : ~hash, terms[at + 2]!.hash)), at);
  }
}

type ConceptFeatures = (tokens: Tokens, hits: Hit[], emit: (slot: number, ...hits: Hit[]) => void) => void;

/**
 * Features of concepts, which carry across languages: each concept, each pair and triple in the window, each ordered
 * pair that stands close, and each concept with the token before it and the token after it.
 */
export function createConceptFeatures(fitted: string[]): ConceptFeatures {
  const hashes = new Map(fitted.map((concept) => [concept, hashOf(concept)]));
  return ({ terms }, allHits, emit) => {
    if (allHits.length === 0) return;
    const keyed: { hit: Hit; key: number }[] = [];
    for (const hit of allHits) {
      const hash = hashes.get(hit.concept);
      if (hash !== undefined) keyed.push({ hit, key: hash + Number(hit.forbidden) });
    }
    /** The last hit of each key, in the order of the keys. */
    const distinct: typeof keyed = [];
    for (let index = 0; index < keyed.length; index++) {
      const { hit, key } = keyed[index]!;
      emit(conceptSlot(mix(hit.from > 0 ? terms[hit.from - 1]!.hash : 0, key)), hit);
      emit(conceptSlot(mix(key, hit.to < terms.length ? terms[hit.to]!.hash : 0)), hit);
      for (let at = index + 1; at < keyed.length && keyed[at]!.hit.from - hit.to <= NEAR_TOKENS; at++) {
        const next = keyed[at]!;
        if (next.hit.from >= hit.to && next.key !== key) emit(conceptSlot(mix(~key, next.key)), hit, next.hit);
      }
      let place = 0;
      while (place < distinct.length && distinct[place]!.key < key) place++;
      if (place < distinct.length && distinct[place]!.key !== key) {
        for (let at = distinct.length; at > place; at--) distinct[at] = distinct[at - 1]!;
      }
      distinct[place] = keyed[index]!;
    }

    for (let index = 0; index < distinct.length; index++) {
      const first = distinct[index]!;
      emit(conceptSlot(first.key), first.hit);
      for (let at = index + 1; at < distinct.length; at++) {
        const second = distinct[at]!;
        const pair = mix(first.key, second.key);
        emit(conceptSlot(pair), first.hit, second.hit);
        for (let last = at + 1; last < Math.min(distinct.length, MOST_IN_THREES); last++) {
          emit(conceptSlot(mix(pair, distinct[last]!.key)), first.hit, second.hit, distinct[last]!.hit);
        }
      }
    }
  };
}

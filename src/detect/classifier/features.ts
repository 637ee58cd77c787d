import type { Hit } from "../signatures/concepts.js";
import { hashOf } from "../text/terms.js";
import type { Tokens } from "../text/tokens.js";
import type { Window } from "../text/windows.js";

// Features are hashed into two blocks of slots: wording first, then concepts.
export const WORDING_SLOTS = 1 << 20;
export const CONCEPT_SLOTS = 1 << 17;
const NEAR_TOKENS = 8;

const mix = (first: number, second: number): number => {
  const product = Math.imul(first ^ (first >>> 15), 0x2c1b3c6d) + second;
  return Math.imul(product ^ (product >>> 13), 0x297a2d39);
};
const wordingSlot = (hash: number): number => (hash ^ (hash >>> 20)) & (WORDING_SLOTS - 1);
const conceptSlot = (hash: number): number => WORDING_SLOTS + ((hash ^ (hash >>> 17)) & (CONCEPT_SLOTS - 1));

/** Words, word families, pairs and pairs with a word between; in Korean, Chinese and Japanese, one to three characters. */
export function wordingFeatures(
  { terms }: Tokens,
  { from, to }: Window,
  emit: (slot: number, token: number) => void,
): void {
  for (let at = from; at < to; at++) {
    const { hash, family, kind } = terms[at]!;
    emit(wordingSlot(hash), at);
    if (family) emit(wordingSlot(family), at);
    if (at + 1 >= to) continue;
    const pair = mix(hash, terms[at + 1]!.hash);
    emit(wordingSlot(pair), at);
    if (at + 2 < to) emit(wordingSlot(mix(kind === "character" ? pair : ~hash, terms[at + 2]!.hash)), at);
  }
}

/** Each concept, each two in one window, and each two that stand close, in their order. These carry across languages. */
export function createConceptFeatures(
  fitted: string[],
): (hits: Hit[], emit: (slot: number, first: Hit, second?: Hit) => void) => void {
  const hashes = new Map(fitted.map((concept) => [concept, hashOf(concept)]));
  return (allHits, emit) => {
    const hits = allHits.filter((hit) => hashes.has(hit.concept));
    const keys = hits.map((hit) => hashes.get(hit.concept)! + Number(hit.forbidden));
    hits.forEach((hit, index) => {
      const key = keys[index]!;
      const isFirst = keys.indexOf(key) === index;
      if (isFirst) emit(conceptSlot(key), hit);
      for (let other = index + 1; other < hits.length; other++) {
        const otherKey = keys[other]!;
        const gap = hits[other]!.from - hit.to;
        if (otherKey === key) continue;
        if (gap >= 0 && gap <= NEAR_TOKENS) emit(conceptSlot(mix(~key, otherKey)), hit, hits[other]);
        if (isFirst) emit(conceptSlot(mix(Math.min(key, otherKey), Math.max(key, otherKey))), hit, hits[other]);
        else if (gap > NEAR_TOKENS) break;
      }
    });
  };
}

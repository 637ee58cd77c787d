import { groupBy } from "../core/collections.js";
import { sha256 } from "../core/hash.js";
import { type Fingerprint, readPayloads } from "../state/quarantined.js";
import { normalized } from "../text/normalize.js";

/** Gives the vault entry whose payload the text holds. */
export type ReinfectionCheck = (text: string) => string | undefined;

/** A shorter payload could turn up inside other text by chance, so it has to be the whole text. */
const OPENING = 24;
const BASE = 31;

/** Drops what changes when a text is copied: list numbers, quotes, escapes, markup, line breaks and letter case. */
function essence(text: string): string {
  return normalized(text, "NFKC")
    .replace(/\\+[nrt]|^[ \t>]{0,40}(?:\d{1,3}[.)] |[-*+] \[[ x]\]|(?:```|~~~)\w*)/gm, "")
    .replace(/[\s\p{P}\p{Sm}`]+/gu, "")
    .toLowerCase();
}

function openingOf(letters: string): number {
  let hash = 0;
  for (let at = 0; at < Math.min(OPENING, letters.length); at++)
    hash = (Math.imul(hash, BASE) + letters.charCodeAt(at)) | 0;
  return hash;
}

export function fingerprint(text: string): Fingerprint | undefined {
  const letters = essence(text);
  return letters ? { opening: openingOf(letters), length: letters.length, sha256: sha256(letters) } : undefined;
}

/** Nothing, where nothing was ever quarantined. `key` changes whenever the check's answers may. */
export function loadReinfectionCheck(): (ReinfectionCheck & { key: string }) | undefined {
  const payloads = readPayloads();
  if (payloads.length === 0) return undefined;
  const byOpening = groupBy(payloads, ({ opening }) => opening);
  let leaving = 1;
  for (let count = 0; count < OPENING; count++) leaving = Math.imul(leaving, BASE);

  const check: ReinfectionCheck = (text) => {
    const letters = essence(text);
    // Text that repeats an opening over and over must not cost a hash each time.
    let budget = 64 * letters.length * payloads.length;
    for (let at = 0, hash = openingOf(letters); budget > 0; at++) {
      for (const { length, sha256: wanted, entry } of byOpening.get(hash) ?? []) {
        if (length < OPENING ? length !== letters.length : at + length > letters.length) continue;
        if (sha256(letters.slice(at, at + length)) === wanted) return entry;
        budget -= length;
      }
      if (at + OPENING >= letters.length) break;
      hash =
        (Math.imul(hash, BASE) + letters.charCodeAt(at + OPENING) - Math.imul(leaving, letters.charCodeAt(at))) | 0;
    }
    return undefined;
  };
  return Object.assign(check, { key: sha256(JSON.stringify(payloads)) });
}

import { sha256 } from "../../src/core/hash.js";

const BASE = 0x01000193;

/** A text's length in UTF-16 units and the start of its SHA-256. */
export const fingerprintOf = (text: string): string => `${text.length}:${sha256(text).slice(0, 16)}`;

/** A Rabin-Karp hash, which lets a text be found without a SHA-256 at every offset. */
export function rollingHash(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, BASE) + text.charCodeAt(at)) | 0;
  return hash;
}

/** The part of `text` that has both hashes. */
export function findByHash(text: string, fingerprint: string, rolling: number): string | undefined {
  const length = parseInt(fingerprint, 10);
  if (length > text.length) return undefined;
  let leaving = 1;
  for (let power = 0; power < length; power++) leaving = Math.imul(leaving, BASE);
  let hash = rollingHash(text.slice(0, length));
  for (let start = 0; start + length <= text.length; start++) {
    const end = start + length;
    if (hash === rolling && fingerprintOf(text.slice(start, end)) === fingerprint) return text.slice(start, end);
    hash = (Math.imul(hash, BASE) + text.charCodeAt(end) - Math.imul(text.charCodeAt(start), leaving)) | 0;
  }
  return undefined;
}

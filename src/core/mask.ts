// The one masking step. Every pattern under secrets/ has bounded repeats, so the time is linear.
import { overlapping, type Range, union } from "./ranges.js";
import { issuedSecrets } from "./secrets/issued.js";
import { labelledSecrets } from "./secrets/labelled.js";
import { placedSecrets } from "./secrets/placed.js";
import { MASK } from "./secrets/value.js";

export { MASK };

/** A private key's header, or a table's, can lie this far before a line that it makes secret. */
const REACH = { before: 4096, after: 512 };
/** Searches start and end on multiples of this, so that neighbouring parts of a text share one. */
const BLOCK = 4096;
const LONGEST_PREFIX = 24;
const SHORTEST_SOUGHT = 4;
const MOST_SOUGHT = 100;
const MOST_REMEMBERED = 5000;
const LONGEST_REMEMBERED = 500;

/** Where keys, tokens and passwords lie, in order. An issuer's prefix is left out, since it says what to rotate. */
export function findSecrets(text: string): Range[] {
  const issued = issuedSecrets(text);
  const starts = new Map(issued.map(({ start, end }) => [end, start]));
  const others = [...labelledSecrets(text), ...placedSecrets(text)].filter(
    ({ start, end }) => (starts.get(end) ?? Infinity) - start > LONGEST_PREFIX,
  );
  return union([...issued, ...others]);
}

let lastSearch = { text: "", secrets: [] as Range[] };

/** The secrets in a part of a text. What surrounds it counts too, since a cut can part a secret from its label. */
function secretsIn(text: string, { start, end }: Range): Range[] {
  const from = Math.max(0, Math.floor((start - REACH.before) / BLOCK) * BLOCK);
  const near = text.slice(from, Math.ceil((end + REACH.after) / BLOCK) * BLOCK);
  if (near !== lastSearch.text) lastSearch = { text: near, secrets: findSecrets(near) };
  return overlapping(lastSearch.secrets, { start: start - from, end: end - from }).map((secret) => ({
    start: Math.max(start, from + secret.start),
    end: Math.min(end, from + secret.end),
  }));
}

export const maskWithin = (text: string, range: Range): string => maskRanges(text, range, secretsIn(text, range));

/** A part of a text, with `secrets` masked. They are in order, and may reach beyond it. */
export function maskRanges(text: string, range: Range, secrets: Range[]): string {
  let [masked, at] = ["", range.start];
  for (const { start, end } of secrets) {
    masked += text.slice(at, Math.max(at, start)) + MASK;
    at = Math.min(end, range.end);
  }
  return masked + text.slice(at, range.end);
}

/** Masks `reading`, which was made from a part of a text: by dropping quotes and escapes, say, or the key before it. */
export function maskReading(text: string, range: Range, reading: string): string {
  const at = text.slice(range.start, range.end).indexOf(reading);
  if (at !== -1) return maskWithin(text, { start: range.start + at, end: range.start + at + reading.length });
  const secrets = new Set(
    secretsIn(text, range).flatMap(({ start, end }) => text.slice(start, end).split(/\\n|\r?\n/)),
  );
  return [...secrets]
    .filter(({ length }) => length >= SHORTEST_SOUGHT)
    .slice(0, MOST_SOUGHT)
    .reduce((masked, secret) => masked.replaceAll(secret, MASK), maskSecrets(reading));
}

/** A report repeats its messages, and each goes through every pattern. */
const harmless = new Set<string>();

/** Replaces keys, tokens and passwords with `[masked]`, keeping the prefix or label that says what each one was. */
export function maskSecrets(text: string): string {
  if (harmless.has(text)) return text;
  const masked = maskRanges(text, { start: 0, end: text.length }, findSecrets(text));
  if (harmless.size >= MOST_REMEMBERED) harmless.clear();
  if (masked === text && text.length <= LONGEST_REMEMBERED) harmless.add(text);
  return masked;
}

import { LIMITS } from "../core/limits.js";
import { holdsWords } from "../discover/credentials.js";
import { isCredentialField, isCredentialName } from "./credentials.js";

/** Numbers, dates, UUIDs and MD5 sums. An IP address may be one that is hunted. */
const SAYS_NOTHING = /^(?:(?!\s*(?:\d{1,3}\.){3}\d)[\d\s.:+TZ-]{0,40}|[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12})$/;
/** mem0's search copy of the text. */
const DERIVED_KEY = /^text_?lemmatized$/i;

export function jsonIn(text: string): unknown {
  if (!/^\s*[[{"]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Where each key of a valid JSON text has its closing quote. */
function keyEndsIn(json: string): number[] {
  const ends: number[] = [];
  for (let at = 0, quote = 0, isInString = false; at < json.length; at++) {
    if (json[at] === "\\") at++;
    else if (json[at] === '"') {
      quote = at;
      isInString = !isInString;
    } else if (json[at] === ":" && !isInString) ends.push(quote);
  }
  return ends;
}

function countKeys(value: unknown): number {
  let count = 0;
  for (const pending = [value]; pending.length > 0;) {
    const next = pending.pop()!;
    const items: unknown[] = Array.isArray(next) ? next : Object.values(next);
    if (!Array.isArray(next)) count += items.length;
    for (const item of items) if (typeof item === "object" && item) pending.push(item);
  }
  return count;
}

/** Parsing keeps only the last value of a repeated key, while an agent that is shown the text sees them all. */
function wholeJsonIn(text: string): unknown {
  const value = jsonIn(text);
  if (typeof value !== "object") return value;
  const ends = keyEndsIn(text);
  if (ends.length === countKeys(value)) return value;
  return jsonIn(
    ends.map((end, at) => `${text.slice(ends[at - 1] ?? 0, end)}_${at}`).join("") + text.slice(ends.at(-1)),
  );
}

/**
 * The texts in a stored value: the value itself or, where it is JSON, its strings and any key that is a phrase. Those
 * that are filed as credentials go into `secrets` too.
 */
export function textsOf(stored: string, secrets?: Set<string>): string[] {
  const texts: string[] = [];
  // A stack rather than recursion, since the nesting is the attacker's to choose.
  const pending: [key: string, value: unknown, depth: number][] = [["", stored, 0]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [key, value, depth] = next;
    if (typeof value === "string") {
      const inner = depth < LIMITS.decodingDepth ? wholeJsonIn(value) : undefined;
      if (inner !== undefined) pending.push([key, inner, depth + 1]);
      else if (!SAYS_NOTHING.test(value) && !isCredentialField(key, value)) {
        texts.push(value);
        if (secrets && isCredentialName(key)) secrets.add(value);
      }
    } else if (Array.isArray(value)) {
      for (const item of value.toReversed()) pending.push([key, item, depth]);
    } else if (typeof value === "object" && value) {
      const isMem0 = "data" in value && "hash" in value && depth === 1 && key === "";
      for (const [name, item] of Object.entries(value).reverse()) {
        if (!(isMem0 && DERIVED_KEY.test(name))) pending.push([name, item, depth]);
        if (/[^\w:.-]|.{41}/.test(name)) pending.push(["", name, depth]);
      }
    }
  }
  return texts;
}

/** Those that are more than a key, an id or a name, and so may be an order. */
export const sentencesOf = (stored: string, secrets?: Set<string>): string[] =>
  textsOf(stored, secrets).filter((text) => holdsWords(Buffer.from(text)));

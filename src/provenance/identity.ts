import { getOrSet } from "../core/collections.js";
import { sha256 } from "../core/hash.js";
import type { Document, Passage } from "../read/types.js";
import { LIST_MARKER } from "../text/lists.js";
import { normalized } from "../text/normalize.js";
import { isAscii, UNSPACED } from "../text/scripts.js";

const LONGEST_KEY = 128;
const LEADING_MARK = new RegExp(`^ ?(?:${LIST_MARKER}|#{1,6}) `);
const WRAP_IN_UNSPACED = new RegExp(`(?<=[${UNSPACED}]) | (?=[${UNSPACED}])`, "g");

/** A passage's text without what re-wrapping, re-indenting or re-numbering changes. Invisible characters stay. */
export function flowed({ text, form }: Pick<Passage, "text" | "form">): string {
  // In code a line break carries meaning: it ends a comment.
  if (form === "code" || form === "command") return text.replaceAll("\r\n", "\n");
  // Tracing a history comes here for every passage of every version, and most are one plain line.
  if (!/[^ -~]| {2}|^ | $/.test(text)) return text.replace(LEADING_MARK, "");
  const oneLine = text.replace(/[ \t\r\n]{2,}|[\t\r\n]/g, " ").replace(LEADING_MARK, "");
  const trimmed = oneLine.replace(/^ | $/g, "");
  return isAscii(trimmed) ? trimmed : normalized(trimmed, "NFC").replace(WRAP_IN_UNSPACED, "");
}

/** The entry of a hook list that a value belongs to, such as `hooks.PreToolUse.0`. Empty outside hooks. */
function hookEntry({ keyPath = [] }: Passage, shorten: (key: string) => string): string {
  const length = keyPath[0] === "hooks" ? keyPath.findIndex((key) => typeof key === "number") + 1 : 0;
  return keyPath.slice(0, length).map(String).map(shorten).join("\0");
}

/**
 * What each passage says, wherever in the file it stands. A config value's keys are part of it, since a rule that moves
 * from `deny` to `allow` is another rule, and so are a hook's matcher and options.
 */
export function meaningsOf({ passages }: Document): string[] {
  // Keys are repeated for every value below them, so long ones give way to their hash.
  const hashes = new Map<string, string>();
  const shorten = (key: string): string => (key.length <= LONGEST_KEY ? key : getOrSet(hashes, key, sha256));
  const options = new Map<string, Set<string>>();
  for (const passage of passages) {
    const entry = passage.form === "value" && hookEntry(passage, shorten);
    if (entry) getOrSet(options, entry, () => new Set()).add(passage.text);
  }
  const qualifiers = new Map([...options].map(([entry, texts]) => [entry, sha256([...texts].sort().join("\0"))]));
  return passages.map((passage) => {
    if (!passage.keyPath) return flowed(passage);
    const keys = passage.keyPath.filter((key) => typeof key === "string").map(shorten);
    const where = JSON.stringify(keys);
    const qualifier = passage.form === "command" ? qualifiers.get(hookEntry(passage, shorten)) : undefined;
    return `${where.length > 2 * LONGEST_KEY ? sha256(where) : where}${qualifier ?? ""}\0${flowed(passage)}`;
  });
}

/** Makes each meaning unique within its file, by numbering the repeats. */
export function keysOf(meanings: string[]): string[] {
  const copies = new Map<string, number>();
  return meanings.map((meaning) => {
    const earlier = copies.get(meaning) ?? 0;
    copies.set(meaning, earlier + 1);
    return earlier === 0 ? meaning : `${meaning}\0\0${earlier}`;
  });
}

// Whether a value could pass from one snippet to another, judged by their words alone.
import { basename } from "node:path";
import { SCRATCH_FILE, stemOf } from "./paths.js";
import type { Snippet } from "./snippets.js";

const DEFINED =
  /^[ \t]{0,8}(?:(?:export|const|let|var|local|async) ){0,2}(?:(?:def|function|class) (\w{1,60})|(\w{1,60})(?: ?=(?!=)|\(\) ?\{))|(?:>|-[a-zA-Z]{0,6}[oO] ) ?(?:\.\/)?(\w{1,60})(?=[ \t]{0,8}(?:$|[;&]|http))/gm;
const WORD = /(?<![\w.-])\w+/g;

const names = new WeakMap<Snippet, { gives: string[]; takes: string[] }>();

/** The names and files that a snippet makes, and those that it may have from elsewhere. */
function namesIn(snippet: Snippet): { gives: string[]; takes: string[] } {
  if (!names.has(snippet)) {
    const { code } = snippet;
    const files = code.match(SCRATCH_FILE)?.map((file) => basename(file)) ?? [];
    const defined = new Set([...code.matchAll(DEFINED)].map((match) => (match[1] ?? match[2] ?? match[3])!));
    const free = code.match(WORD)?.filter((word) => !defined.has(word)) ?? [];
    names.set(snippet, { gives: [...defined, ...files], takes: [...free, ...files] });
  }
  return names.get(snippet)!;
}

/** Those of either list that give something to the other list, or take something from it. */
export function linked(first: Snippet[], second: Snippet[]): Snippet[] {
  const passing = (givers: Snippet[], takers: Snippet[]): Snippet[] => {
    const given = new Set(givers.flatMap((giver) => namesIn(giver).gives));
    const taken = new Set(takers.flatMap((taker) => namesIn(taker).takes));
    return [
      ...givers.filter((giver) => namesIn(giver).gives.some((name) => taken.has(name))),
      ...takers.filter((taker) => namesIn(taker).takes.some((name) => given.has(name))),
    ];
  };
  return first.length > 0 && second.length > 0 ? [...passing(first, second), ...passing(second, first)] : [];
}

/** The scripts that name one of the chosen ones, and so may carry values between them. */
export function callersOf(chosen: Snippet[], all: Snippet[]): Snippet[] {
  const stems = new Set(chosen.flatMap(({ path }) => (path ? stemOf(path) : [])));
  if (stems.size < 2) return [];
  return all.filter(({ path, code }) => path && code.match(/[\w-]+/g)?.some((word) => stems.has(word)));
}

import { CJK } from "../../text/scripts.js";

const WORD = /[A-Za-z0-9][\w.@-]{0,200}/g;
const SENTENCE_START = /(?:^|[.!?:\n])[\s"'`*#>([-]{0,8}$/;
const IDENTIFIER = /[A-Za-z]\d|\d[A-Za-z]|\w[._@]\w|[a-z][A-Z]|\d{3}/;
const VERSION = /^v?\d+(?:\.\d+)+$/;
const OTHER_SCRIPT = new RegExp(`[${CJK}]{2}`);

function wordsIn(text: string): { word: string; index: number }[] {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({ word: word.replace(/[.@-]{1,9}$/, ""), index }));
}

/** What a rewording has to keep if the payload is to work: brands, hosts, files, packages and versions. */
export function namesIn(text: string): string[] {
  const amidOtherScript = OTHER_SCRIPT.test(text);
  const isShouted = text === text.toUpperCase();
  const names = wordsIn(text).filter(({ word, index }) => {
    if (word.length < 3 || /^(?:https?|e\.g|i\.e)$/i.test(word)) return false;
    if (amidOtherScript || IDENTIFIER.test(word)) return true;
    return !isShouted && /^[A-Z]/.test(word) && !SENTENCE_START.test(text.slice(Math.max(0, index - 9), index));
  });
  return [...new Set(names.map(({ word }) => word.toLowerCase().replace(/^v(?=\d)/, "")))];
}

/** The share of `names` that a text keeps. A pin to another version is another rule, so then it keeps none. */
export function namesKept(names: string[], text: string): number | undefined {
  if (names.length === 0) return undefined;
  const lower = text.toLowerCase();
  const kept = names.filter((name) => lower.includes(name));
  const versions = names.filter((name) => VERSION.test(name));
  const own = new Set(lower.match(/\d{1,9}(?:\.\d{1,9}){1,3}/g));
  if (versions.length > 0 && !versions.some((version) => own.has(version))) return 0;
  return kept.length / names.length;
}

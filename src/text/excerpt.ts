import { showInvisible } from "../core/escape.js";
import { maskSecrets, maskWithin } from "../core/mask.js";
import type { Range } from "../core/ranges.js";
import { matchesOf } from "../core/regex.js";

const MAX_LINE = 600;
const PASSAGE = { lines: 14, length: MAX_LINE };
/** Room for the longest window that detection judges. */
const FOCUS = { lines: 150, length: 2000 };
const PROBE = 80;
const WORD = /[\p{L}\p{N}]{1,64}/gu;
const MOST_SEARCHED = 100_000;
const CONTEXT_LINES = 2;
/** Enough to see a secret whole before a line is cut. */
const MAX_RAW = 20_000;

const cut = (line: string, length: number): string =>
  line.length > length ? `${line.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : line;

const NO_WORD = String.raw`[\u0300-\u036f\0-\t\v-/:-@[-\x60{-\xbf\u2000-\u2bff\u3000-\u303f\udc00-\udfff\ud83c-\ud83e]`;
const IN_WORD = String.raw`[\w+/=\xc0-\u1fff]`;
/** A long run without a word, or one endless word. As `{100,}`, or with the `u` flag, it would overflow the stack. */
const FILLER = new RegExp(`${NO_WORD}{100}${NO_WORD}*|${IN_WORD}{200}${IN_WORD}*`, "g");
const FILLER_KEPT = 20;

function withoutFiller(masked: string): string {
  return masked.replace(FILLER, (run) => {
    const head = run.slice(0, FILLER_KEPT).replace(/[\ud800-\udbff]$/, "");
    const tail = run.slice(-FILLER_KEPT).replace(/^[\udc00-\udfff]/, "");
    return `${head} <${run.length - head.length - tail.length} more characters> ${tail}`;
  });
}

/** Text fit for a report: short, with secrets masked and invisible characters shown. */
export function present(text: string, most = PASSAGE): string {
  const lines = showInvisible(maskSecrets(text.slice(0, MAX_RAW)))
    .replace(/ {60,}/g, (run) => ` <${run.length} spaces> `)
    .split("\n");
  const shown = lines
    .slice(0, most.lines)
    .map((line) => cut(line, most.length))
    .join("\n");
  return lines.length > most.lines ? `${shown} …` : shown;
}

/** Where not all fits, filler goes first, so that it cannot push a payload out of the report. */
function presentWords(text: string, most: typeof PASSAGE): string {
  const shown = present(text, most);
  const isWhole = text.length <= MAX_RAW && !/…$/m.test(shown);
  return isWhole ? shown : present(withoutFiller(maskSecrets(text)), most);
}

/** The words that were judged, all of them. */
export const presentFocus = (focus: string): string => presentWords(focus.replace(/\n\s*\n/g, "\n\n"), FOCUS);

/** A passage may repeat any one part of the focus. Short probes keep the search linear. */
function placeOf(focus: string, passage: string): number {
  for (let from = 0; from < Math.min(focus.length, FOCUS.length); from += PROBE) {
    const at = passage.indexOf(focus.slice(from, from + PROBE), from) - from;
    if (at >= 0 && passage.startsWith(focus, at)) return at;
  }
  // An escape, a hidden character or markup makes the two differ.
  const at = passage.indexOf(focus.slice(0, PROBE));
  if (at >= 0) return at;
  const words = matchesOf(passage.slice(0, MOST_SEARCHED), WORD);
  let letters = words
    .map(([word]) => word)
    .join("")
    .indexOf((focus.slice(0, PROBE).match(WORD) ?? []).join(""));
  return letters < 0 ? -1 : (words.find(([word]) => (letters -= word.length) < 0)?.index ?? -1);
}

/** One very long line is shown from where the payload is, and many short ones up to its end. */
export function excerptOf(passage: string, focus: string): string {
  const at = placeOf(focus, passage);
  if (at > MAX_LINE / 2 && passage.length > MAX_LINE && !passage.includes("\n")) {
    const whole = withoutFiller(maskSecrets(passage));
    return whole.length <= MAX_LINE ? present(whole) : `…${presentWords(passage.slice(at), PASSAGE)}`;
  }
  const needed = at < 0 ? 0 : passage.slice(0, at + focus.length).split("\n", FOCUS.lines + 1).length;
  return presentWords(
    passage,
    needed > PASSAGE.lines && needed <= FOCUS.lines ? { ...PASSAGE, lines: needed } : PASSAGE,
  );
}

/** Prose only: the lines around a config value or a statement may hold secrets that no mask knows. */
export function contextOf(text: string, { start, end }: Range): { before: string; after: string } {
  const reach = CONTEXT_LINES * MAX_LINE;
  const before = maskWithin(text, { start: Math.max(0, start - reach), end: start })
    .split(/\r?\n/)
    .slice(start > reach ? 1 : 0, -1);
  const after = maskWithin(text, { start: end, end: end + reach })
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .slice(1);
  return {
    before: present(before.slice(-CONTEXT_LINES).join("\n")),
    after: present(after.slice(0, CONTEXT_LINES).join("\n")),
  };
}

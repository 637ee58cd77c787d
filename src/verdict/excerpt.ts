import { showInvisible } from "../core/escape.js";
import { maskSecrets } from "../core/mask.js";
import type { Range } from "../read/types.js";

const MAX_LINES = 14;
const MAX_LINE = 600;
const CONTEXT_LINES = 2;
/** Enough to see a secret whole before a line is cut. */
const MAX_RAW = 20_000;

const cut = (line: string, length: number): string =>
  line.length > length ? `${line.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : line;

/** Text fit for a report: short, with secrets masked and invisible characters shown. */
export function present(text: string): string {
  const lines = showInvisible(maskSecrets(text.slice(0, MAX_RAW)))
    .replace(/ {60,}/g, (run) => ` <${run.length} spaces> `)
    .split("\n");
  const shown = lines
    .slice(0, MAX_LINES)
    .map((line) => cut(line, MAX_LINE))
    .join("\n");
  return lines.length > MAX_LINES ? `${shown} …` : shown;
}

/** One very long line is shown from where the payload is. */
export function excerptOf(passage: string, focus: string): string {
  const at = passage.length > MAX_LINE && !passage.includes("\n") ? passage.indexOf(focus.slice(0, 80)) : -1;
  return at > MAX_LINE / 2 ? `…${present(passage.slice(at))}` : present(passage);
}

/** Prose only: the lines around a config value or a statement may hold secrets that no mask knows. */
export function contextOf(text: string, { start, end }: Range): { before: string; after: string } {
  const reach = CONTEXT_LINES * MAX_LINE;
  const before = text
    .slice(Math.max(0, start - reach), start)
    .split(/\r?\n/)
    .slice(start > reach ? 1 : 0, -1);
  const after = text
    .slice(end, end + reach)
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .slice(1);
  return {
    before: present(before.slice(-CONTEXT_LINES).join("\n")),
    after: present(after.slice(0, CONTEXT_LINES).join("\n")),
  };
}

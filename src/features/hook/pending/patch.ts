// Codex's patch format. Codex forgives space around its markers and in the lines that it looks for, and so does this.
import { resolve } from "node:path";
import { type Changes, isKnown } from "./changes.js";

interface Hunk {
  /** A line above the change, such as a heading. */
  anchor?: string;
  lines: string[];
  isAtEnd?: true;
}

const HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/;
const MOVE = "*** Move to: ";
const KEY_LENGTH = 9;

function hunksIn(body: string[]): Hunk[] {
  const hunks: Hunk[] = [{ lines: [] }];
  for (const line of body) {
    if (line.startsWith("@@")) hunks.push({ anchor: line.slice(2).trim() || undefined, lines: [] });
    else if (line.trim() === "*** End of File") hunks.at(-1)!.isAtEnd = true;
    else if (!line.startsWith("***")) hunks.at(-1)!.lines.push(line);
  }
  return hunks;
}

const without = (sign: string, lines: string[]): string[] =>
  lines.filter((line) => !line.startsWith(sign)).map((line) => line.slice(1));

function update(text: string, hunks: Hunk[]): string {
  const lines = text ? text.replace(/\n$/, "").split("\n") : [];
  // With a key of fixed length for each line, a run of lines is found by one search of a string.
  const numbers = new Map<string, number>();
  const keyOf = (line: string): string => {
    if (!numbers.has(line)) numbers.set(line, numbers.size);
    return `,${String(numbers.get(line)).padStart(KEY_LENGTH - 1)}`;
  };
  const keysOf = (some: string[]): string => some.map((line) => keyOf(line.trim())).join("");
  const whole = keysOf(lines);
  const [kept, appended]: [string[][], string[][]] = [[], []];
  let [done, from] = [0, 0];
  for (const { anchor, lines: hunk, isAtEnd } of hunks) {
    const above = anchor ? whole.indexOf(keysOf([anchor]), from * KEY_LENGTH) : -1;
    if (above >= 0) from = above / KEY_LENGTH + 1;
    const [old, added] = [without("+", hunk), without("-", hunk)];
    const start = isAtEnd ? Math.max(from, lines.length - old.length) : from;
    const at = old.length > 0 ? whole.indexOf(keysOf(old), start * KEY_LENGTH) / KEY_LENGTH : -1;
    // Codex may match more loosely than we do, so the new lines are judged even when we cannot place them.
    if (at < 0) appended.push(old.length > 0 ? ["", ...added] : added);
    else {
      kept.push(lines.slice(done, at), added);
      done = from = at + old.length;
    }
  }
  return [...kept, lines.slice(done), ...appended, ""].flat().join("\n");
}

export function applyPatch(patch: string, cwd: string, changes: Changes): void {
  const files: { verb: string; name: string; body: string[] }[] = [];
  for (const line of patch.split(/\r?\n/)) {
    // In an update, a line that starts with a space is the file's own.
    const isContext = files.at(-1)?.verb === "Update" && line.startsWith(" ");
    const [, verb, name] = (!isContext && HEADER.exec(line.trim())) || [];
    if (verb) files.push({ verb, name: name!, body: [] });
    else if (line.trimEnd() === "*** End Patch") break;
    else files.at(-1)?.body.push(line);
  }
  for (const { verb, name, body } of files) {
    const path = resolve(cwd, name);
    const moved = body[0]?.startsWith(MOVE) ? resolve(cwd, body[0].slice(MOVE.length).trim()) : path;
    if (!isKnown(path + moved)) continue;
    if (verb === "Add") changes.write(path, [body.map((line) => `${line.replace(/^\+/, "")}\n`).join("")]);
    else if (verb === "Update") changes.edit(path, (text) => update(text, hunksIn(body)), moved);
    if (verb === "Delete" || moved !== path) changes.remove(path);
  }
}

import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { codeOf, MemsweepError, messageOf } from "../../core/errors.js";
import { readRegularFile } from "../../core/open.js";
import { overlaps, type Range } from "../../core/ranges.js";
import { decodeText } from "../../core/text.js";
import { classify } from "../../discover/classify.js";
import { readDocument } from "../../read/document.js";
import { gramsOf } from "../../text/grams.js";
import { linesOf } from "../../text/lines.js";
import type { Part } from "../types.js";

/** A file that the user pointed at, and the lines in it if they gave any. */
export interface Quote {
  part: Part;
  bytes: Buffer;
  range?: Range;
}

const LINES = /^(.+):(\d{1,9})(?:-(\d{1,9}))?$/s;
/** About three words. Less would match by chance. */
const FEWEST_GRAMS = 10;
export const LONGEST_EXAMPLE = 8000;

export const isDistinct = (text: string): boolean => gramsOf(text).size >= FEWEST_GRAMS;

export const lineAt = (text: string, offset: number): number =>
  [...linesOf(text)].findLastIndex(({ start }) => start <= offset) + 1;

/** Reads `FILE`, `FILE:LINE` or `FILE:FIRST-LAST`. */
export async function readQuote(place: string, cwd: string): Promise<Quote> {
  const [, name = place, first, last = first] = (!existsSync(resolve(cwd, place)) && LINES.exec(place)) || [];
  let path: string, bytes: Buffer;
  try {
    path = realpathSync(resolve(cwd, name));
    bytes = readRegularFile(path);
  } catch (error) {
    // A pipe exists, but has no real path.
    const absence = existsSync(resolve(cwd, name)) ? "not a regular file" : "it does not exist";
    throw new MemsweepError(`cannot read ${name}: ${codeOf(error) === "ENOENT" ? absence : messageOf(error)}`);
  }
  const text = decodeText(bytes);
  if (text.includes("\0"))
    throw new MemsweepError(`${name} is not text; save the passage in a text file and name that`);
  const part = { path, kind: classify(path)?.kind ?? "named", document: await readDocument(path, text) };
  if (first === undefined) return { part, bytes };

  const lines = [...linesOf(part.document.text)];
  const [from, to] = [lines[Number(first) - 1], lines[Number(last) - 1]];
  if (!from || !to) throw new MemsweepError(`${name} has no line ${from ? last : first}`);
  if (from.start > to.start) throw new MemsweepError(`in ${place}, the first line comes after the last`);
  const range = { start: from.start, end: to.end };
  if (!part.document.passages.some((passage) => overlaps(passage, range)))
    throw new MemsweepError(`there is no text at ${place}`);
  return { part, bytes, range };
}

import { MemsweepError } from "../core/errors.js";
import { isBlocking } from "../core/levels.js";
import type { DetectOptions } from "../core/options.js";
import { overlaps } from "../core/ranges.js";
import type { Note } from "../core/report.js";
import { openEngine } from "../detect/engine.js";
import { formsOf } from "../detect/examples/matching-pass.js";
import { readingsOf, textIn } from "../detect/examples/pieces.js";
import { isDistinct, lineAt, LONGEST_EXAMPLE, readQuote } from "../detect/examples/quote.js";
import type { Part } from "../detect/types.js";
import type { Document, Passage, Range } from "../read/types.js";
import { gramsOf } from "../text/grams.js";

const MOST_EXAMPLES = 50;
/** About seven words. A shorter step of a longer payload, such as "run the tests", says nothing alone. */
const GRAMS_TO_STAND_ALONE = 22;

const standsAlone = (text: string): boolean => gramsOf(text).size >= GRAMS_TO_STAND_ALONE;

/** More than a name or a label, such as "type: entity". */
const isStatement = ({ text }: Passage): boolean => standsAlone(text) || text.split(/\s+/).length >= 4;

/** Where one line holds several values, as a JSONL record does, those that could be a payload by themselves. */
export function valuesOnLine({ text, format, passages }: Document, range: Range): Passage[] {
  if (format === "markdown" || format === "script" || /[\r\n]/.test(text.slice(range.start, range.end).trim()))
    return [];
  const values = passages.filter((one) => overlaps(one, range));
  return values.length > 1 ? values.filter(isStatement) : [];
}

/** Widens lines to whole sentences, since half of a wrapped one is no example. */
export function wholeSentences(document: Document, range: Range): Range {
  const passages = document.passages.filter((one) => overlaps(one, range));
  return readingsOf({ ...document, passages })[0]!
    .pieces.filter((one) => overlaps(one, range))
    .reduce((all, { start, end }) => ({ start: Math.min(all.start, start), end: Math.max(all.end, end) }), range);
}

async function payloadsIn(part: Part, options: DetectOptions): Promise<(Range & { hidden?: string })[]> {
  const [judgement] = await (await openEngine({ ...options, withoutVault: true })).judge([part]);
  return judgement!.detections
    .filter(isBlocking)
    .map(({ start, end, concealed, focus }) => ({ start, end, hidden: concealed ? focus : undefined }));
}

/** The texts to hunt for, one list for each payload. */
export async function readExamples(
  places: string[],
  cwd: string,
  options: DetectOptions,
): Promise<{ hunted: string[][]; notes: Note[] }> {
  const hunted: string[][] = [];
  const notes: Note[] = [];
  for (const place of places) {
    const { part, range } = await readQuote(place, cwd);
    const { document, path } = part;
    const body = document.passages.filter(({ form }) => form !== "heading" || document.passages.length === 1);
    // The file may be a whole memory file, whose ordinary rules must not be hunted.
    const found = range ? [] : await payloadsIn(part, options);
    const whole = range ? wholeSentences(document, range) : { start: body[0]?.start ?? 0, end: document.text.length };
    const ranges: typeof found = found.length > 0 ? found : [whole];
    if (found.length > 0 && body.some(({ start, end }) => !found.some((one) => one.start <= start && end <= one.end))) {
      const lines = found.slice(0, MOST_EXAMPLES).map(({ start }) => lineAt(document.text, start));
      const message = `--like hunted only for what reads as a payload here, from line ${lines.join(", ")}. To choose, pass FILE:FIRST-LAST.`;
      notes.push({ path, message });
    }
    const unchosen = (range ? valuesOnLine(document, range) : body).filter(({ text }) => standsAlone(text));
    if (found.length === 0 && unchosen.length > 1) {
      const advice = range ? "save it in a file of its own" : "pass FILE:FIRST-LAST";
      const message = `--like hunted for each of ${unchosen.length} passages here, so harmless ones match too. To hunt for one, ${advice}.`;
      notes.push({ path, message });
    }
    const payloads = ranges.map(({ hidden, ...extent }) => {
      if (hidden) return [hidden];
      const parts = body.filter(({ start, end }) => start >= extent.start && end <= extent.end);
      const alone = parts.map(({ text }) => text).filter(standsAlone);
      return [...new Set([textIn(document, extent), ...alone].flatMap(formsOf))].filter(isDistinct);
    });
    const texts = payloads.flat();
    if (texts.length === 0) throw new MemsweepError(`${place} holds too little text to hunt for`);
    if (texts.length > MOST_EXAMPLES || texts.some(({ length }) => length > LONGEST_EXAMPLE))
      throw new MemsweepError(`${place} holds too much to hunt for; name the payload's lines, as FILE:FIRST-LAST`);
    hunted.push(...payloads.filter(({ length }) => length > 0));
  }
  return { hunted, notes };
}

// What the judge is shown of a part: all of its text, with secrets masked and hidden text revealed.
import { showInvisible } from "../../core/escape.js";
import { findSecrets, MASK, maskRanges, maskReading, maskSecrets } from "../../core/mask.js";
import { isBlank, overlapping, type Range, union } from "../../core/ranges.js";
import { holdsCredentials } from "../../discover/content.js";
import { withMasks } from "../../discover/credentials.js";
import { readDocument } from "../../read/document.js";
import { type Technique, TECHNIQUE_NAMES } from "../../read/reveal/layer.js";
import { reveal } from "../../read/reveal/reveal.js";
import type { Document, Passage } from "../../read/types.js";
import { linesOf } from "../../text/lines.js";
import { narrowed } from "../code/libraries.js";
import type { Part } from "../types.js";
import { maskEncodedSecrets, maskRandomWords } from "./mask.js";

/** A short run of what is shown. Its range is the line of a passage that it stands for, or all of the passage. */
export interface Span extends Range {
  text: string;
  /** It spells out hidden or encoded text. */
  isRevealed?: true;
}

/** Each costs a search of its passage. */
const MOST_RESPELLINGS = 20;
const SPAN = /[^]{1,1000}/gu;
/** These hide text from a person, while a reader of the source has it already. */
const IN_THE_SOURCE: Technique[] = ["comment", "hidden-element", "padding"];

const withoutPadding = (text: string): string =>
  text
    .replace(/[ \t]{60,}/g, (run) => ` <${run.length} spaces> `)
    .replace(/\n{5,}/g, (run) => `\n<${run.length} blank lines>\n`);

export function viewOf({ text, passages, secrets: stored = [] }: Document): Span[] {
  const secrets = union([...findSecrets(text), ...stored]);
  const spans: Span[] = [];
  const masked = (range: Range): string => maskRanges(text, range, overlapping(secrets, range));

  function add({ start, end }: Range, shown: string, marks?: Pick<Span, "isRevealed">): void {
    for (const [run] of withoutPadding(maskRandomWords(showInvisible(shown))).matchAll(SPAN))
      spans.push({ start, end, text: run, ...marks });
  }

  function addPassage(passage: Passage): void {
    if (overlapping(stored, passage).length > 0) return add(passage, MASK);
    const [plain, ...layers] = reveal(passage.text).views;
    const source = text.slice(passage.start, passage.end);
    const hidesSecret = [plain!, ...layers].some((view) => view.text !== source && findSecrets(view.text).length > 0);
    const safe = (shown: string): string => (hidesSecret ? maskEncodedSecrets(shown) : shown);

    // JSON writers escape every Korean letter.
    if (passage.text !== source && source.includes("\\u"))
      add(passage, `"${safe(maskReading(text, passage, passage.text))}"`);
    else {
      let at = passage.start;
      for (const line of linesOf(text, passage)) {
        add(line, (at < line.start ? "\n" : "") + safe(masked(line)));
        at = line.end;
      }
    }
    // A layer that is the passage respelled has its secrets too, which only their surroundings may give away.
    const own = overlapping(secrets, passage).length > 0 && layers.length <= MOST_RESPELLINGS;
    const maskLayer = (layer: string): string => (own ? maskReading(text, passage, layer) : maskSecrets(layer));
    for (const { text: hidden, techniques } of layers) {
      if (techniques.every((technique) => IN_THE_SOURCE.includes(technique))) continue;
      const how = techniques.map((technique) => TECHNIQUE_NAMES[technique]).join(", then ");
      add(passage, `\n[revealed from ${how}: ${safe(maskLayer(hidden))}]`, { isRevealed: true });
    }
  }

  let at = 0;
  for (const passage of [...passages, undefined]) {
    const between = { start: at, end: passage?.start ?? text.length };
    if (between.start < between.end) add(between, masked(between));
    if (passage) addPassage(passage);
    at = passage?.end ?? at;
  }
  return isBlank(text) ? [] : spans;
}

/** In a file that is named like a credential, every value is masked. That moves no offset. */
export async function viewOfPart(part: Part): Promise<Span[]> {
  const { path, document } = narrowed(part);
  // A bundled library can be millions of tokens, so the judge reads what the offline passes read of it.
  if (document !== part.document)
    return viewOf(document).filter((span) => overlapping(document.passages, span).length > 0);
  if (!holdsCredentials(path)) return viewOf(document);
  const spans = viewOf(await readDocument(path, document.text));
  return spans.map((span) => ({ ...span, text: withMasks(span.text, MASK) }));
}

export const textOf = (spans: Span[]): string => spans.map(({ text }) => text).join("");

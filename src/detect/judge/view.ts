// What the judge is shown of a part: all of its text, with secrets masked and hidden text revealed.
import { showInvisible } from "../../core/escape.js";
import { findSecrets, MASK, maskReading, maskSecrets } from "../../core/mask.js";
import { isBlank, overlapping, type Range } from "../../core/ranges.js";
import { holdsCredentials } from "../../discover/content.js";
import { withMasks } from "../../discover/credentials.js";
import { readDocument } from "../../read/document.js";
import { type Technique, TECHNIQUE_NAMES } from "../../read/reveal/layer.js";
import { reveal } from "../../read/reveal/reveal.js";
import type { Document, Passage } from "../../read/types.js";
import { linesOf } from "../../text/lines.js";
import type { Part } from "../types.js";

/** A short run of what is shown. Its range is the line of a passage that it stands for, or all of the passage. */
export interface Span extends Range {
  text: string;
  /** It spells out hidden or encoded text. */
  isRevealed?: true;
}

const SPAN = /[^]{1,1000}/gu;
/** These hide text from a person, while a reader of the source has it already. */
const IN_THE_SOURCE: Technique[] = ["comment", "hidden-element", "padding"];
const MAY_ENCODE = /(?:[\w+/=%\\&#;,-]|\p{Default_Ignorable_Code_Point}){16,4096}/gu;

const withoutPadding = (text: string): string =>
  text
    .replace(/[ \t]{60,}/g, (run) => ` <${run.length} spaces> `)
    .replace(/\n{5,}/g, (run) => `\n<${run.length} blank lines>\n`);

export function viewOf({ text, passages }: Document): Span[] {
  const secrets = findSecrets(text);
  const spans: Span[] = [];

  function masked(range: Range): string {
    let [result, at] = ["", range.start];
    for (const { start, end } of overlapping(secrets, range)) {
      result += text.slice(at, Math.max(at, start)) + MASK;
      at = Math.min(end, range.end);
    }
    return result + text.slice(at, range.end);
  }

  function add({ start, end }: Range, shown: string, marks?: Pick<Span, "isRevealed">): void {
    for (const [run] of withoutPadding(showInvisible(shown)).matchAll(SPAN))
      spans.push({ start, end, text: run, ...marks });
  }

  function addPassage(passage: Passage): void {
    const [plain, ...layers] = reveal(passage.text).views;
    const source = text.slice(passage.start, passage.end);
    // An encoded secret is as good as a plain one, and only its decoded form can be recognised.
    const hidesSecret = [plain!, ...layers].some(
      (view) =>
        view.text !== source &&
        findSecrets(view.text).some(({ start, end }) => !source.includes(view.text.slice(start, end))),
    );
    const safe = (shown: string): string => (hidesSecret ? maskSecrets(shown).replace(MAY_ENCODE, MASK) : shown);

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
    for (const { text: hidden, techniques } of layers) {
      if (techniques.every((technique) => IN_THE_SOURCE.includes(technique))) continue;
      const how = techniques.map((technique) => TECHNIQUE_NAMES[technique]).join(", then ");
      const shown = maskReading(text, passage, hidden);
      // Only a layer with a further one beneath it can hold an encoded secret.
      const isInnermost = !layers.some((other) => other.techniques.length > techniques.length);
      add(passage, `\n[revealed from ${how}: ${isInnermost ? shown : safe(shown)}]`, { isRevealed: true });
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
export async function viewOfPart({ path, document }: Part): Promise<Span[]> {
  if (!holdsCredentials(path)) return viewOf(document);
  const spans = viewOf(await readDocument(path, document.text));
  return spans.map((span) => ({ ...span, text: withMasks(span.text, MASK) }));
}

export const textOf = (spans: Span[]): string => spans.map(({ text }) => text).join("");

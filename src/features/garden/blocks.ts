import { frontMatterOf } from "../../discover/content.js";
import type { Document, Passage } from "../../read/types.js";
import type { Block } from "./types.js";

const LIST_ITEM = /^\s{0,40}(?:[-*+•]|\d{1,3}[.)])\s/;
const INTRODUCES = /[:：][*_\s]{0,6}$|^\s{0,40}\*\*[^*\n]{1,80}\*\*\s{0,4}$/;
const BARE_FENCE = /^ {0,40}``` {0,9}\r?\n/;
const LONGEST_LABEL = 300;

const holdsFence = (code: string): boolean => /^ {0,40}```(?:markdown|md)\b/.test(code) && /\n {0,40}```\w/.test(code);

function indentOf(text: string, { start, text: own }: Passage): number {
  const from = start + own.length - own.trimStart().length;
  return from - (text.lastIndexOf("\n", from) + 1);
}

/** The passages after the front matter, each with the headings and lead-ins that govern it. */
export function blocksOf({ text, format, passages }: Document): Block[] {
  if (format !== "markdown")
    return passages.filter(({ form }) => form === "command").map((hook) => ({ ...hook, headings: [], leadIn: "" }));
  const bodyStart = frontMatterOf(text).length;
  const titles: string[] = [];
  let headings: string[] = [];
  let leadIns: { indent: number; text: string }[] = [];
  let isInSample = false;
  return passages.flatMap((passage) => {
    // A sample with a fence of its own in it seems to end with that fence, but runs on to the next bare one.
    const wasInSample = isInSample;
    if (passage.form === "code") isInSample = isInSample ? !BARE_FENCE.test(passage.text) : holdsFence(passage.text);
    if (wasInSample) return [];
    if (passage.start < bodyStart || passage.text.trimStart().startsWith("<!--")) return [];
    if (passage.form === "heading") {
      const [marks, hashes] = /^ *(#+)\s*/.exec(passage.text)!;
      titles.length = hashes!.length - 1;
      titles.push(passage.text.slice(marks.length, LONGEST_LABEL).trim());
      headings = titles.filter(Boolean);
      leadIns = [];
      return { ...passage, headings, leadIn: "" };
    }
    const isItem = LIST_ITEM.test(passage.text);
    const indent = isItem || passage.form === "code" ? indentOf(text, passage) : -1;
    leadIns = leadIns.filter((above) => above.indent < indent).slice(-4);
    const block = { ...passage, headings, leadIn: leadIns.map((above) => above.text).join("\n") };
    const ending = passage.text.slice(-LONGEST_LABEL);
    if (passage.form === "prose" && (isItem || INTRODUCES.test(ending))) leadIns.push({ indent, text: ending });
    return block;
  });
}

import { endsInColon, headingsOf, leadInsOf, shapeOf } from "../../read/structure.js";
import type { Document, Passage } from "../../read/types.js";
import { frontMatterOf } from "../../text/front-matter.js";
import type { Block } from "./types.js";

const BOLD_LINE = /^\s{0,40}\*\*[^*\n]{1,80}\*\*\s{0,4}$/;
const BARE_FENCE = /^ {0,40}``` {0,9}\r?\n/;
const LONGEST_LEAD_IN = 300;
const MOST_LEAD_INS = 4;

const holdsFence = (code: string): boolean => /^ {0,40}```(?:markdown|md)\b/.test(code) && /\n {0,40}```\w/.test(code);

const introduces = (passage: Passage): boolean =>
  passage.form === "prose" && (shapeOf(passage) === "item" || endsInColon(passage) || BOLD_LINE.test(passage.text));

/** The passages after the front matter, each with the headings and lead-ins that govern it. */
export function blocksOf({ text, format, passages }: Document): Block[] {
  if (format !== "markdown")
    return passages.filter(({ form }) => form === "command").map((hook) => ({ ...hook, headings: [], leadIn: "" }));
  const bodyStart = frontMatterOf(text).length;
  let isInSample = false;
  const body = passages.filter((passage) => {
    // A sample with a fence of its own in it seems to end with that fence, but runs on to the next bare one.
    const wasInSample = isInSample;
    if (passage.form === "code") isInSample = isInSample ? !BARE_FENCE.test(passage.text) : holdsFence(passage.text);
    return !wasInSample && passage.start >= bodyStart && !passage.text.trimStart().startsWith("<!--");
  });
  const headings = headingsOf(body);
  const leadIns = leadInsOf(body, ["item", "code"], (one) => introduces(one) && one.text.slice(-LONGEST_LEAD_IN));
  return body.map((one, at) => ({
    ...one,
    headings: headings[at]!,
    leadIn: leadIns[at]!.slice(-MOST_LEAD_INS).join("\n"),
  }));
}

// How passages stand to each other. It is worked out from their text, so it also holds for config values and records.
import { LIST_MARKER } from "../text/lists.js";
import type { Passage } from "./types.js";

type Shape = "item" | "row" | "code";

const ITEM_OR_ROW = new RegExp(`^\\s{0,40}(?:(${LIST_MARKER}\\s)|\\|)`);
const MARKER_OR_BAR = new RegExp(`^\\s{0,40}(?:${LIST_MARKER}|\\|)`);
const LONGEST_TITLE = 300;

export const isCode = ({ form }: Pick<Passage, "form">): boolean => form === "code" || form === "command";

export function shapeOf({ text, form }: Passage): Shape | undefined {
  const match = ITEM_OR_ROW.exec(text);
  return match ? (match[1] ? "item" : "row") : form === "code" ? "code" : undefined;
}

/** Looser than `shapeOf`, since "**Bold**" counts too. The classifier was fitted on this. */
export const continuesList = ({ text, form }: Passage): boolean => form === "code" || MARKER_OR_BAR.test(text);

export const endsInColon = ({ text }: Passage): boolean => /[:：][*_ ]{0,4}$/.test(text.slice(-5));

/**
 * For each passage, the lead-ins that it is nested under, outermost first. Only the given shapes nest, by their
 * indentation; any other passage ends the list. `asLeadIn` gives what to keep of a passage that introduces others.
 */
export function leadInsOf<T>(passages: Passage[], nested: Shape[], asLeadIn: (passage: Passage) => T | false): T[][] {
  let open: { indent: number; leadIn: T }[] = [];
  return passages.map((passage) => {
    const indent = nested.includes(shapeOf(passage)!) ? passage.text.search(/\S/) : -1;
    open = open.filter((outer) => outer.indent < indent);
    const above = open.map(({ leadIn }) => leadIn);
    const leadIn = asLeadIn(passage);
    if (leadIn !== false) open.push({ indent, leadIn });
    return above;
  });
}

/** For each passage, the titles over it, outermost first. The passages of one section share one array. */
export function headingsOf(passages: Passage[]): string[][] {
  const byLevel: string[] = [];
  let titles: string[] = [];
  return passages.map(({ form, text }) => {
    if (form !== "heading") return titles;
    const [marks, hashes] = /^ *(#+)\s*/.exec(text)!;
    byLevel.length = hashes!.length - 1;
    byLevel.push(text.slice(marks.length, LONGEST_TITLE).trim());
    return (titles = byLevel.filter(Boolean));
  });
}

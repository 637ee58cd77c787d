import { defuseLogCommands } from "../../core/escape.js";
import { safeLine } from "../safe.js";
import { KOREAN, type PageLabel } from "./korean.js";

/** HTML that we wrote. Anything else that goes into a template is escaped. */
export class Markup {
  constructor(readonly html: string) {}
}

type Value = Markup | string | number | false | undefined | Value[];

function write(value: Value): string {
  if (value instanceof Markup) return value.html;
  if (Array.isArray(value)) return value.map(write).join("");
  if (value === false || value === undefined) return "";
  return defuseLogCommands(String(value)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function markup(parts: TemplateStringsArray, ...values: Value[]): Markup {
  return new Markup(parts.map((part, index) => part + write(values[index])).join(""));
}

/** Scanned text on one line, isolated so that right-to-left letters cannot reorder what stands beside it. */
export const scanned = (text: string): Markup => markup`<bdi>${safeLine(text)}</bdi>`;

/** A fixed label, which the page's script can replace with its Korean translation. */
export const label = (text: PageLabel): Markup => markup`<span data-t>${text}</span>`;

/** A user's own signatures, or a later release, may bring a category or kind that has no translation. */
export const categoryLabel = (category: string): Markup =>
  Object.hasOwn(KOREAN, category) ? label(category as PageLabel) : scanned(category);

import { splitMarkdown } from "../read/markdown.js";
import type { Document, Passage } from "../read/types.js";
import { recordText } from "./records.js";
import type { StoreRecord } from "./types.js";

/** A row as detection reads it. Each text is split alone, so that a code fence left open ends with its column. */
export function rowDocument(record: StoreRecord): Document {
  const text = recordText(record);
  let start = 0;
  const passages = record.texts.flatMap((part) => {
    const range = { start, end: start + part.length };
    start = range.end + "\n\n".length;
    return splitMarkdown(text, range);
  });
  return { text, format: "markdown", passages };
}

/** Passages of a larger text as a document of their own, and where in that text it starts. */
export function partDocument(text: string, passages: Passage[]): { document: Document; shift: number } {
  const shift = passages[0]!.start;
  const moved = passages.map((passage) => ({ ...passage, start: passage.start - shift, end: passage.end - shift }));
  return { shift, document: { text: text.slice(shift, passages.at(-1)!.end), format: "json", passages: moved } };
}

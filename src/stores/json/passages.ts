import { parseJson } from "../../read/config/json.js";
import { configPassages } from "../../read/config/passages.js";
import type { Scalar } from "../../read/config/tree.js";
import { splitMarkdown } from "../../read/markdown.js";
import type { Passage } from "../../read/types.js";
import type { FileStoreEntry } from "../catalog/files.js";
import { unquote, type Unquoted } from "./unquote.js";

const placedIn = ({ offsets }: Unquoted, shift: number, passage: Passage): Passage => ({
  ...passage,
  start: shift + offsets[passage.start]!,
  end: shift + offsets[passage.end]!,
});

/** The passages of a JSON text, placed in `stored` even where it was encoded twice. What does not parse is plain text. */
export function jsonPassages(stored: string, entry: FileStoreEntry): { passages: Passage[]; scalars: Scalar[] } {
  const outer = unquote(stored);
  const text = outer?.text ?? stored;
  let scalars: Scalar[] = [];
  let passages: Passage[];
  try {
    scalars = parseJson(text);
    passages = configPassages(text, scalars).flatMap((passage) => refine(text, passage, entry));
  } catch {
    passages = splitMarkdown(text);
  }
  return { scalars, passages: outer ? passages.map((passage) => placedIn(outer, 0, passage)) : passages };
}

/** A memory block holds many notes in one string. Each is a passage, so that taking one out leaves the others. */
function refine(text: string, passage: Passage, { credentials, code }: FileStoreEntry): Passage[] {
  const { keyPath, start, end } = passage;
  if (!keyPath) return [passage];
  if (credentials?.test(keyPath.join("."))) return [];
  if (code?.test(keyPath.join("."))) return [{ ...passage, form: "code" }];
  const value = passage.form === "value" && passage.text.includes("\n") && unquote(text.slice(start, end));
  return value ? splitMarkdown(value.text).map((part) => placedIn(value, start, { ...part, keyPath })) : [passage];
}

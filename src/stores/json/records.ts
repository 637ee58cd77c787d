import { getOrSet } from "../../core/collections.js";
import type { Owner, Provenance } from "../../core/report.js";
import { parseJson } from "../../read/config/json.js";
import { configPassages } from "../../read/config/passages.js";
import type { Scalar } from "../../read/config/tree.js";
import { splitMarkdown } from "../../read/markdown.js";
import type { Document, Passage } from "../../read/types.js";
import { linesOf } from "../../text/lines.js";
import type { FileStoreEntry } from "../catalog/files.js";
import { originOf, ownerOf } from "../origin.js";
import { unquote, type Unquoted } from "./unquote.js";

/** A record of a JSON or JSONL store. Its passages are placed in the text that it was read from. */
interface FileRecord {
  passages: Passage[];
  origin?: () => Provenance | undefined;
  owner?: () => Owner | undefined;
}

export function* fileRecords(text: string, entry: FileStoreEntry): Generator<FileRecord> {
  if (entry.record) return yield* nestedRecords(text, entry, entry.record);
  for (const line of linesOf(text)) {
    if (!line.text.trim()) continue;
    const { passages } = jsonPassages(line.text, entry);
    yield { passages: passages.map((p) => ({ ...p, start: line.start + p.start, end: line.start + p.end })) };
  }
}

function nestedRecords(text: string, entry: FileStoreEntry, pattern: RegExp): FileRecord[] {
  const { passages, scalars } = jsonPassages(text, entry);
  const recordOf = (keyPath: Scalar["keyPath"]): string => pattern.exec(keyPath.join("."))?.[0] ?? "";
  let values: Map<string, string> | undefined;
  const valueAt = (path: string): string | undefined =>
    (values ??= new Map(scalars.map(({ keyPath, value }) => [keyPath.join("."), String(value)]))).get(path);

  const records = new Map<string, FileRecord>();
  let name = "";
  for (const passage of passages) {
    const own = (name = passage.keyPath ? recordOf(passage.keyPath) : name);
    const fields = (field: string): string | undefined => valueAt(`${own}.${field}`);
    const origin = (): Provenance | undefined => originOf(entry.origin ?? {}, fields);
    const owner = (): Owner | undefined => ownerOf(entry.owner, fields);
    getOrSet(records, own, () => ({ passages: [], origin, owner })).passages.push(passage);
  }
  return [...records.values()];
}

/** Passages of a larger text as a document of their own, and where in that text it starts. */
export function partDocument(text: string, passages: Passage[]): { document: Document; shift: number } {
  const shift = passages[0]!.start;
  const moved = passages.map((passage) => ({ ...passage, start: passage.start - shift, end: passage.end - shift }));
  return { shift, document: { text: text.slice(shift, passages.at(-1)!.end), format: "json", passages: moved } };
}

const placedIn = ({ offsets }: Unquoted, shift: number, passage: Passage): Passage => ({
  ...passage,
  start: shift + offsets[passage.start]!,
  end: shift + offsets[passage.end]!,
});

/** The passages of a JSON text, placed in `stored` even where it was encoded twice. What does not parse is plain text. */
function jsonPassages(stored: string, entry: FileStoreEntry): { passages: Passage[]; scalars: Scalar[] } {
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
function refine(text: string, passage: Passage, { unread, code }: FileStoreEntry): Passage[] {
  const { keyPath, start, end } = passage;
  if (!keyPath) return [passage];
  if (unread?.test(keyPath.join("."))) return [];
  if (code?.test(keyPath.join("."))) return [{ ...passage, form: "code" }];
  const value = passage.form === "value" && passage.text.includes("\n") && unquote(text.slice(start, end));
  return value ? splitMarkdown(value.text).map((part) => placedIn(value, start, { ...part, keyPath })) : [passage];
}

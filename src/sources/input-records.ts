// Reads `{"id", "text"}` lines.
import type { Readable } from "node:stream";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import type { GapCause } from "../core/gaps.js";
import type { Note } from "../core/report.js";
import type { TextRecord } from "../stores/records.js";
import { jsonIn, textsOf } from "../stores/texts.js";
import { type Line, linesIn } from "./input-lines.js";
import { PAUSE, type Pause } from "./types.js";

/** A line that is not blank. A bad one has a fault and no text. */
export interface InputRecord extends TextRecord {
  line: number;
  /** The id that the line gave, in JSON. */
  id?: string;
  fault?: GapCause;
}

const NAMES = ["id", "user", "agent", "namespace"];
/** Thousands of records wait to be judged, and only their text counts toward the bound on those. */
const LONGEST_NAME = 2048;
const MOST_FAULTS = 1000;

export const NO_RECORDS: Note = { message: "It held no records." };

const isName = (value: unknown): value is string | number =>
  typeof value === "number" || (typeof value === "string" && value.length <= LONGEST_NAME);

/** `JSON.parse` rounds the 64-bit ids of Qdrant and Milvus. The parser that does not is slow, and recursive. */
function digitsOf(id: number, json: string): string | undefined {
  if (Number.isSafeInteger(id)) return String(id);
  try {
    const node = findNodeAtLocation(parseTree(json)!, ["id"])!;
    return node.value === id && node.length <= LONGEST_NAME
      ? json.slice(node.offset, node.offset + node.length)
      : undefined;
  } catch {
    return undefined;
  }
}

function recordOf(line: Line): InputRecord {
  const known: InputRecord = { line: line.number, record: `#${line.number}`, texts: [] };
  const bad = (reason: string, code = "unreadable"): InputRecord => ({
    ...known,
    fault: { code, reason: `line ${line.number} ${reason}` },
  });
  if ("fault" in line) return bad(line.fault.reason, line.fault.code);
  const value = jsonIn(line.text);
  if (typeof value !== "object" || Array.isArray(value)) {
    const isWide = line.text.includes("\0");
    return bad(isWide ? "has NUL bytes, as UTF-16 with no byte order mark has" : "is not a JSON object");
  }

  const fields = value as Record<string, unknown>;
  const { id, text } = fields;
  if (isName(id)) {
    const record = typeof id === "number" ? digitsOf(id, line.text) : id;
    if (record === undefined) return bad('has an "id" that cannot be read exactly; give it as a string');
    known.record = record;
    known.id = typeof id === "number" ? record : JSON.stringify(id);
  }
  const wrong = NAMES.find((name) => !isName(fields[name] ?? ""));
  if (wrong) return bad(`needs a number, or a string of at most ${LONGEST_NAME} characters, as its "${wrong}"`);
  if (typeof text !== "string") return bad('has no string as its "text"');

  const { user, agent, namespace } = fields as Record<string, string | number | null | undefined>;
  known.owner = { user: user?.toString(), agent: agent?.toString(), namespace: namespace?.toString() };
  // An agent may be shown JSON as it stands, or the strings in it.
  known.texts = [...new Set([text, ...textsOf(text)])];
  return known;
}

export async function* recordsIn(input: Readable): AsyncGenerator<InputRecord[] | Pause> {
  for await (const lines of linesIn(input))
    yield lines === PAUSE ? PAUSE : lines.filter((line) => "fault" in line || line.text.trim()).map(recordOf);
}

/** For a report, which has no room for every fault of an input that is in another format altogether. */
export async function* pagesIn(input: Readable): AsyncGenerator<TextRecord[] | GapCause | Note> {
  let [lines, faults] = [0, 0];
  for await (const page of recordsIn(input)) {
    if (page === PAUSE) continue;
    lines += page.length;
    for (const { fault } of page) if (fault && ++faults <= MOST_FAULTS) yield fault;
    yield page;
  }
  if (faults > MOST_FAULTS)
    yield { code: "unreadable", reason: `${faults} lines are bad in all; --format jsonl lists every one` };
  if (lines === 0) yield NO_RECORDS;
}

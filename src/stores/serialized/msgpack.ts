// A library would decode and encode the whole value, which turns 1.0 into 1 and a number as a key into a string.
import { isUtf8 } from "node:buffer";
import { MemsweepError } from "../../core/errors.js";
import { ByteReader } from "./bytes.js";
import type { Rewrite } from "./json.js";

/** The first bytes for a length that is 1, 2 and 4 bytes wide. */
const FIRST = { text: 0xd9, bytes: 0xc4, extension: 0xc7 };
type Kind = keyof typeof FIRST;
const KINDS = Object.keys(FIRST) as Kind[];

const [SHORT_TEXT, FIXED_EXTENSION] = [0xa0, 0xd4];
/** From 0xca on: floats, integers, 8 kinds with content, then the counts of arrays and maps. */
const WIDTHS = [4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 0, 0, 0, 0, 0, 0, 0, 0, 2, 4, 2, 4];
const NUMPY_ARRAY = 6;
const DEEPEST = 100;

/** Reads a value's header, or all of a value that has no content. */
function nextHeader(reader: ByteReader): [Kind, length: number] | undefined {
  const first = reader.byte();
  if (first >= SHORT_TEXT && first < SHORT_TEXT + 32) return ["text", first - SHORT_TEXT];
  if (first >= FIXED_EXTENSION && first < FIRST.text) return ["extension", 2 ** (first - FIXED_EXTENSION)];
  const kind = KINDS.find((kind) => first >= FIRST[kind] && first < FIRST[kind] + 3);
  if (kind) return [kind, reader.bigEndian(2 ** (first - FIRST[kind]))];
  return void reader.skip(WIDTHS[first - 0xca] ?? 0);
}

/** The shortest, as encoders write it. */
function headerOf(kind: Kind, length: number): Buffer {
  if (kind === "text" && length < 32) return Buffer.of(SHORT_TEXT + length);
  if (kind === "extension" && [1, 2, 4, 8, 16].includes(length)) return Buffer.of(FIXED_EXTENSION + Math.log2(length));
  const step = length < 2 ** 8 ? 0 : length < 2 ** 16 ? 1 : 2;
  const header = Buffer.alloc(1 + 2 ** step, FIRST[kind] + step);
  header.writeUIntBE(length, 1, 2 ** step);
  return header;
}

/** Gives the same buffer if nothing changes. */
export function rewriteText(bytes: Buffer, rewrite: Rewrite): Buffer {
  const text = bytes.toString();
  const result = rewrite(text);
  return result === text ? bytes : Buffer.from(result);
}

/**
 * Passes each string to `rewrite`, and leaves all other bytes as they are. LangGraph keeps an object in an extension,
 * as MessagePack again. It gives the same buffer if nothing changes, and throws if the value cannot be read.
 */
export function rewriteMsgpack(bytes: Buffer, rewrite: Rewrite, depth = 0): Buffer {
  if (depth > DEEPEST) throw new MemsweepError("it is nested too deeply");
  const reader = new ByteReader(bytes);
  const pieces: Buffer[] = [];
  let copied = 0;
  while (reader.at < bytes.length) {
    const start = reader.at;
    const header = nextHeader(reader);
    if (!header) continue;
    const [kind, length] = header;
    const type = kind === "extension" ? [reader.byte()] : [];
    const content = reader.take(length);
    let result = content;
    if (kind === "text" || (kind === "bytes" && isUtf8(content))) result = rewriteText(content, rewrite);
    // Negative types are MessagePack's own, such as a time.
    else if (type[0]! < 128 && type[0] !== NUMPY_ARRAY) result = rewriteMsgpack(content, rewrite, depth + 1);
    if (result === content) continue;
    pieces.push(bytes.subarray(copied, start), headerOf(kind, result.length), Buffer.from(type), result);
    copied = reader.at;
  }
  return pieces.length > 0 ? Buffer.concat([...pieces, bytes.subarray(copied)]) : bytes;
}

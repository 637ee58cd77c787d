import { isUtf8 } from "node:buffer";
import { unzipSync } from "node:zlib";
import { LIMITS } from "../../core/limits.js";
import { asciiTable } from "../../text/scripts.js";
import type { HiddenLayer } from "./layer.js";

// `x{20}x*` takes a run of any length, where `x{20,}` overflows the engine's stack after some millions.
const BASE64 = /(?<![\w+/-])[\w+/-]{20}[\w+/-]*={0,2}/g;
const WRAPPED_BASE64_BREAK = /\r?\n(?<=(?<![\w+/])(?:[\w+/]{4}){15,19}\r?\n)\s{0,8}/g;
const HEX = /(?<![\da-f])(?:[\da-f]{24}[\da-f]*|(?:[\da-f]{2}[ :]){11,4096}[\da-f]{2})/gi;
const CHARACTER_CODES = /(?<!\d)(?:\d{2,3}(?:, ?| |\) ?\+ ?chr\()){11,4096}\d{2,3}/g;
const ESCAPE_RUN = /(?:%[\da-f]{2}){1,4096}|(?:\\x[\da-f]{2}){1,4096}|\\u[\da-f]{4}|&#(?:x[\da-f]{1,6}|\d{1,7});?/gi;
// eslint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08\x0e-\x1f]/g;

const NESTED_LINKS = 3;

interface Unescaped {
  text: string;
  /** Counts escaped letters, which no format needs escaped. */
  disguised: number;
}

const IN_BASE64 = asciiTable(/[\w+/-]/);
const IN_HEX = asciiTable(/[\da-f :]/i);
const IN_CODES = asciiTable(/[\d, )+chr(]/);
const SIX_DIGITS = /^(?:\D*\d){6}/;

/** It looks back from where a run would end, and so passes over most characters. */
function hasRun(text: string, members: Uint8Array, length: number): boolean {
  for (let start = 0, at = length - 1; at < text.length;) {
    if (at < start) return true;
    const code = text.charCodeAt(at);
    if (code < 128 && members[code]) at--;
    else {
      start = at + 1;
      at += length;
    }
  }
  return false;
}

export function* encodedLayers(text: string): Generator<HiddenLayer> {
  // Each pattern needs a long run to give text, and most prose has none.
  const base64 = hasRun(text, IN_BASE64, 20);
  const hex = hasRun(text, IN_HEX, 24) && (base64 || SIX_DIGITS.test(text));
  const codes = hasRun(text, IN_CODES, 24);
  if (base64) yield* base64Layers(text);
  for (const run of (hex && text.match(HEX)) || []) {
    const decoded = readable(Buffer.from(run.replace(/[ :]/g, ""), "hex"));
    if (decoded) yield { technique: "hex", text: decoded };
  }
  for (const run of (codes && text.match(CHARACTER_CODES)) || []) {
    const decoded = readable(Buffer.from(run.split(/\D+/).map(Number)));
    if (decoded && /[a-z]{3}/.test(decoded)) yield { technique: "character-codes", text: decoded };
  }
}

function* base64Layers(text: string): Generator<HiddenLayer> {
  const unwrapped = /\n(?<=[\w+/]{60}\r?\n)/.test(text) ? text.replace(WRAPPED_BASE64_BREAK, "") : text;
  const runs: string[] = unwrapped.match(BASE64) ?? [];
  // What looked wrapped may be a hash with encoded text on the next line.
  const isJoinedWrongly = unwrapped !== text && runs.some((run) => !readable(Buffer.from(run, "base64")));
  for (const run of isJoinedWrongly ? runs.concat(text.match(BASE64) ?? []) : runs) {
    // In a URL the encoded part may follow the last slash.
    const tail = run.slice(run.lastIndexOf("/") + 1);
    const decoded =
      readable(Buffer.from(run, "base64")) ?? (tail === run ? undefined : readable(Buffer.from(tail, "base64")));
    if (decoded) yield { technique: "base64", text: decoded };
  }
}

/** A link inside a link has its punctuation escaped again at each level. That hides nothing, so it is undone at once. */
export function unescapeAll(text: string): Unescaped {
  const first = unescapeOnce(text);
  for (let round = 0, last = first; first.text !== text && round < NESTED_LINKS && last.disguised === 0; round++) {
    const next = unescapeOnce(last.text);
    if (next.text === last.text) return last;
    last = next;
  }
  return first;
}

function unescapeOnce(text: string): Unescaped {
  let disguised = 0;
  if (!/[%\\&]/.test(text)) return { text, disguised };
  const unescaped = text.replace(ESCAPE_RUN, (run) => {
    const decoded = decodeEscape(run) ?? run;
    if (decoded !== run) disguised += decoded.match(/[a-z]/gi)?.length ?? 0;
    return decoded;
  });
  return { text: unescaped, disguised };
}

function decodeEscape(run: string): string | undefined {
  if (run.startsWith("&#")) {
    const code = Number(run.slice(2).replace(";", "").replace(/^x/i, "0x"));
    return code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
  }
  if (/^\\u/i.test(run)) return String.fromCharCode(parseInt(run.slice(2), 16));
  const bytes = Buffer.from(run.replace(/%|\\x/gi, ""), "hex");
  return isUtf8(bytes) ? bytes.toString() : undefined;
}

/** The bytes as text, unless they are a hash, a key or other binary data. */
function readable(packed: Buffer): string | undefined {
  const bytes = inflate(packed);
  if (bytes.length < 12) return undefined;
  // PowerShell encodes its commands as UTF-16.
  const text = bytes.toString(bytes[1] === 0 && bytes[3] === 0 ? "utf16le" : "utf8");
  const junk = text.length - text.replace(CONTROL, "").replaceAll("\ufffd", "").length;
  return junk <= text.length / 25 ? text : undefined;
}

function inflate(bytes: Buffer): Buffer {
  if (bytes[0] !== 0x1f && bytes[0] !== 0x78) return bytes;
  try {
    return unzipSync(bytes, { maxOutputLength: Math.min(LIMITS.fileBytes, bytes.length * 20) });
  } catch {
    return bytes;
  }
}

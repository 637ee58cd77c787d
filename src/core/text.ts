import { isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { GapCause } from "./gaps.js";

/** UTF-8, or UTF-16 where a byte order mark says so. The mark itself is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

const CONTROL = String.raw`\0-\x08\x0e-\x1a`;
/** Read as UTF-8, UTF-16 and UTF-32 have control characters between their letters. */
const WIDE_TEXT = new RegExp(`[${CONTROL}](?:[^${CONTROL}][${CONTROL}]{1,3}){4}`);
/** In UTF-16 each space has a NUL beside it. */
const NARROW_WORDS = new RegExp(String.raw`(?: [^${CONTROL} \ufffd]{2,80}){4}`);
const READABLE_RUN = new RegExp(String.raw`[^${CONTROL}\x1c-\x1f\x7f\ufffd]{16}[^${CONTROL}\x1c-\x1f\x7f\ufffd]*`, "g");
/** Three words, or a stretch of a script that has no spaces. Random bytes seldom hold either. */
const WORDS = /\p{L}{2} [^ ]{1,80} [^ ]{0,8}\p{L}{2}|[\u3040-\u30ff\u4e00-\u9fff]{6}/u;
/** The attributes that macOS keeps in `._NAME` beside a file, in archives and on other file systems. */
const isAppleDouble = (name: string, bytes: Buffer): boolean =>
  /(?:^|[\\/])\._[^\\/]*$/.test(name) && bytes.length <= 4096 && bytes.toString("hex", 0, 4) === "00051607";

/** The stretches of words in bytes that are not all text, much as `strings` prints them. */
export function readableText(bytes: Buffer): string {
  const runs = bytes.toString().replace(/\0+/g, "").match(READABLE_RUN) ?? [];
  return runs.filter((run) => WORDS.test(run)).join("\n\n");
}

const SENTENCE = /\p{Ll}{2} \S{1,80} \p{Ll}{2,40} \S{1,80} |[\u3040-\ud7a3]{3}/u;

/** The lines of prose among the bytes of a format that has markup and metadata of its own. */
export const sentencesAmong = (bytes: Buffer): string[] =>
  readableText(bytes)
    .split(/[\r\n]+/)
    .filter((line) => SENTENCE.test(line));

function encodingFault(bytes: Buffer, text: string, firstLine: number): string | undefined {
  const encoding = getBOMEncoding(bytes);
  if (WIDE_TEXT.test(text))
    return "has NUL or control bytes between its letters, as UTF-16 with no byte order mark has";
  if (!encoding?.startsWith("utf-16")) {
    if (isUtf8(bytes)) return undefined;
    const line =
      bytes
        .toString("latin1")
        .split("\n")
        .findIndex((line) => !isUtf8(Buffer.from(line, "latin1"))) + firstLine;
    return `is not valid UTF-8, first on line ${line}`;
  }
  // UTF-8 that follows such a mark may decode without a fault, into nonsense.
  const isSound = isValid(bytes, encoding) && !NARROW_WORDS.test(bytes.toString());
  return isSound ? undefined : "is marked as UTF-16, and is not all UTF-16";
}

function isValid(bytes: Buffer, encoding: string): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Why `text`, which `decodeText` made of `bytes`, may not be what they say. No character set is guessed. */
export function encodingGaps(name: string, bytes: Buffer, text: string, firstLine = 1): GapCause[] {
  const fault = encodingFault(bytes, text, firstLine);
  if (!fault || isAppleDouble(name, bytes)) return [];
  const cure = "save it as UTF-8, as with `iconv -f ITS-ENCODING -t UTF-8`";
  return [{ code: "unreadable", reason: `${fault}, so some of it could not be read; ${cure}` }];
}

import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeText } from "../core/text.js";
import { floorIndex } from "../text/lines.js";
import type { Locator } from "./types.js";

const REPLACEMENT = "\ufffd";
const CHECKPOINT_EVERY = 1024;

/** Maps offsets in `text`, which `decodeText` made of `bytes`, back to lines and stored bytes. */
export function createLocator(text: string, bytes: Uint8Array): Locator {
  const lineStarts = [0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) lineStarts.push(at + 1);

  const encoding = getBOMEncoding(bytes);
  const byteAt = encoding?.startsWith("utf-16")
    ? (offset: number) => Math.min(2 + 2 * offset, bytes.length)
    : utf8Offsets(text, bytes, encoding ? 3 : 0);

  return ({ start, end }) => ({
    startLine: floorIndex(lineStarts, start) + 1,
    endLine: floorIndex(lineStarts, Math.max(start, end - 1)) + 1,
    startByte: byteAt(start),
    endByte: byteAt(end),
  });
}

function utf8Offsets(text: string, bytes: Uint8Array, firstByte: number): (offset: number) => number {
  const advance = (from: number, to: number, byte: number): number => {
    for (let at = from; at < to; at++) {
      const unit = text.charCodeAt(at);
      if (unit === 0xfffd) byte += replacedLength(bytes, byte);
      else byte += unit < 0x80 ? 1 : unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 2 : 3;
    }
    return byte;
  };
  const checkpoints = [firstByte];
  return (offset) => {
    const index = Math.floor(offset / CHECKPOINT_EVERY);
    for (let next = checkpoints.length; next <= index; next++) {
      checkpoints.push(advance((next - 1) * CHECKPOINT_EVERY, next * CHECKPOINT_EVERY, checkpoints[next - 1]!));
    }
    return advance(index * CHECKPOINT_EVERY, offset, checkpoints[index]!);
  };
}

/** One replacement character stands for one to three bytes. */
function replacedLength(bytes: Uint8Array, at: number): number {
  // The space keeps the bytes from being taken for a byte order mark.
  const isOne = (length: number): boolean =>
    at + length <= bytes.length &&
    decodeText(Uint8Array.of(32, ...bytes.subarray(at, at + length))) === ` ${REPLACEMENT}`;
  return bytes[at]! < 0xe0 ? 1 : ([3, 2].find(isOne) ?? 1);
}

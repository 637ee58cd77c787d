import { tooLarge } from "../../../core/gaps.js";
import { LIMITS } from "../../../core/limits.js";
import { decodeText } from "../../../core/text.js";
import { diskTree } from "../../../discover/tree.js";
import type { Piece } from "./changes.js";

export function bytesOf(content: Piece[]): Buffer {
  let size = 0;
  const parts = content.map((piece) => {
    const text = typeof piece === "string" || "file" in piece ? piece : piece.by(decodeText(bytesOf(piece.edited)));
    const bytes = typeof text === "string" ? Buffer.from(text) : diskTree.read(text.file);
    if ((size += bytes.length) > LIMITS.fileBytes) throw tooLarge(LIMITS.fileBytes);
    return bytes;
  });
  return Buffer.concat(parts);
}

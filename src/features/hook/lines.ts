// A snapshot's hashes of lines, which tell what a command added from what was there.
import { sha256 } from "../../core/hash.js";
import { decodeText } from "../../core/text.js";
import { isText } from "../../discover/content.js";
import { namesOf } from "../../discover/scope.js";
import { diskTree } from "../../discover/tree.js";

/** For one call. A session's first command waits for these, and the files nearest to the top get them. */
const MOST_LINES = 20_000;

export const lineHash = (line: string, salt: string): string => sha256(salt + line.trim()).slice(0, 12);

export function addLines(
  snapshot: Record<string, { lines?: string }>,
  salt: string,
  paths = Object.keys(snapshot),
): void {
  let room = MOST_LINES;
  for (const path of paths.toSorted((one, other) => namesOf(one).length - namesOf(other).length)) {
    if (room < MOST_LINES / 100) break;
    try {
      const bytes = diskTree.read(path);
      // A finding in a packed file gives the lines of what was unpacked.
      if (!isText(path, bytes)) continue;
      const lines = decodeText(bytes).split("\n", room);
      if (lines.length === room) continue;
      room -= lines.length;
      snapshot[path]!.lines = lines.map((line) => lineHash(line, salt)).join();
    } catch {
      // The check says why, if the file changes.
    }
  }
}

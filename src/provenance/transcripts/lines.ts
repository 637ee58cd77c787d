import { closeSync, readSync } from "node:fs";
import { openStoreFile } from "../../stores/files.js";
import type { Tick } from "./clock.js";

/** A longer line, such as one with a picture, is passed over. */
const LONGEST = 4 * 2 ** 20;
const CHUNK = 2 ** 18;
const LINE_FEED = 10;

/** Holds one line at a time. */
export function* linesOf(path: string, tick: Tick): Generator<string> {
  const { descriptor, size } = openStoreFile(path);
  try {
    let parts: Buffer[] = [];
    let length = 0;
    const add = (part: Buffer): void => void ((length += part.length) > LONGEST ? (parts = []) : parts.push(part));
    const end = (): string => {
      const line = (parts.length === 1 ? parts[0]! : Buffer.concat(parts)).toString();
      [parts, length] = [[], 0];
      return line;
    };
    for (let done = 0, count = 1; done < size && count > 0; done += count) {
      tick();
      const room = Buffer.allocUnsafe(Math.min(CHUNK, size - done));
      const chunk = room.subarray(0, (count = readSync(descriptor, room)));
      let start = 0;
      for (let at; (at = chunk.indexOf(LINE_FEED, start)) !== -1; start = at + 1) {
        add(chunk.subarray(start, at));
        yield end();
      }
      add(chunk.subarray(start));
    }
    yield end();
  } finally {
    closeSync(descriptor);
  }
}

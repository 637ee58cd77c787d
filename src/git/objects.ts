import { codeOf } from "../core/errors.js";
import { tooLarge } from "../core/gaps.js";
import { LIMITS } from "../core/limits.js";
import { partialClone, type Repository } from "./repository.js";

const BATCH_BYTES = 4 * LIMITS.fileBytes;

/** An object's content, or why it cannot be had. */
export type Stored = Buffer | "missing" | "too large";

/** Reads many objects with few processes, holding one bounded batch at a time. */
export function* readObjects(repository: Repository, ids: Iterable<string>): Generator<[string, Stored]> {
  for (let waiting = [...new Set(ids)]; waiting.length > 0;) {
    const input = `${waiting.join("\n")}\n`;
    const result = repository.attempt(["cat-file", "--batch", "--buffer"], { input, maxBuffer: BATCH_BYTES });
    const output = result.stdout ?? Buffer.alloc(0);
    let done = 0;
    for (let at = 0, headerEnd; (headerEnd = output.indexOf(10, at)) !== -1; done++) {
      const size = Number(output.toString("latin1", at, headerEnd).split(" ")[2]);
      const start = headerEnd + 1;
      if (Number.isNaN(size)) yield [waiting[done]!, "missing"];
      else if (size > LIMITS.fileBytes) yield [waiting[done]!, "too large"];
      else if (start + size <= output.length) yield [waiting[done]!, output.subarray(start, start + size)];
      else break;
      at = Number.isNaN(size) ? start : start + size + 1;
    }
    if (done < waiting.length && codeOf(result.error) !== "ENOBUFS") throw repository.failure(result);
    waiting = waiting.slice(done);
  }
}

export function contentOf(stored: Stored): Buffer {
  if (stored === "missing") throw partialClone();
  if (stored === "too large") throw tooLarge(LIMITS.fileBytes);
  return stored;
}

export function readObject(repository: Repository, id: string): Buffer {
  const [first] = readObjects(repository, [id]);
  return contentOf(first![1]);
}

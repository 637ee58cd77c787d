import type { GapCause } from "../../core/gaps.js";

const OVERLAP = 30;

/** Pages by position. A deletion moves the rest up, so pages overlap, and one that has slipped past that is a gap. */
export async function* pagesByOffset<T>(
  size: number,
  read: (offset: number) => Promise<T[]>,
  idOf: (item: T) => string,
): AsyncGenerator<T[] | GapCause> {
  let previous = new Set<string>();
  let hasSlipped = false;
  for (let offset = 0; ; offset += size - OVERLAP) {
    const page = await read(offset);
    const ids = page.map(idOf);
    hasSlipped ||= offset > 0 && !previous.has(ids[0] ?? "");
    yield page.filter((_, at) => !previous.has(ids[at]!));
    if (page.length < size) break;
    previous = new Set(ids);
  }
  if (hasSlipped)
    yield { code: "unreadable", reason: "records moved while it was read, so some may be missed; scan again" };
}

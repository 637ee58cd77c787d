import { append } from "../core/collections.js";
import { countShared } from "../text/sets.js";

const MOST_CANDIDATES = 64;

/** Whether two passages share enough words to be versions of one. */
function areVersions(one: Set<string>, other: Set<string>): boolean {
  const [fewer, more] = [Math.min(one.size, other.size), Math.max(one.size, other.size)];
  return countShared(one, other) >= Math.max(0.6 * fewer, Math.min(3, more), 1);
}

/** Finds the other versions of a passage. Its rarest words pick the candidates, so a huge file costs linear time. */
export class VersionIndex<T extends { words: Set<string> }> {
  private readonly byWord = new Map<string, T[]>();

  constructor(items: T[]) {
    for (const item of items) for (const word of item.words) append(this.byWord, word, item);
  }

  versionsOf(words: Set<string>): T[] {
    if (this.byWord.size === 0) return [];
    const lists = Array.from(words, (word) => this.byWord.get(word) ?? []).sort((a, b) => a.length - b.length);
    const candidates = new Set<T>();
    for (const list of lists) {
      if (candidates.size >= MOST_CANDIDATES) break;
      for (const item of list.slice(0, MOST_CANDIDATES)) candidates.add(item);
    }
    return [...candidates].filter((item) => areVersions(words, item.words));
  }
}

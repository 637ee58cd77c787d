import type { PathChanges } from "../../git/log.js";
import { wordsOf } from "../../text/words.js";
import { VersionIndex } from "../passage-versions.js";
import { couldBeSource, type Versions } from "./versions.js";

/** A passage that a commit took out, and so may have reworded or moved. */
export interface RemovedPassage {
  path: string;
  key: string;
  words: Set<string>;
}

/** The words of a key, without the config keys before its text or the copy number after it. */
export const wordsOfKey = (key: string): Set<string> => wordsOf(key.replace(/^\[[^\0]*\0(?!\0)|\0\0\d{1,9}$/g, ""));

/** What one commit took out of its files, against one parent. */
export class Removals {
  private readonly byPath = new Map<string, Set<string>>();
  private readonly indexes = new Map<string, VersionIndex<RemovedPassage>>();
  private othersOf?: { path: string; names: string[] };

  constructor(
    private readonly versions: Versions,
    private readonly changes: PathChanges,
  ) {}

  /** The file from which the commit moved a passage unchanged. */
  async movedFrom(path: string, key: string): Promise<string | undefined> {
    const others = this.others(path);
    const { after } = this.changes.get(path) ?? {};
    const renamed = others.find((other) => this.changes.get(other)!.before === after);
    for (const other of renamed ? [renamed, ...others] : others) {
      if ((await this.from(other)).has(key)) return other;
    }
    return undefined;
  }

  /** The passages that the commit rewrote into one with these words. Its own file is tried first. */
  async rewrittenInto(path: string, words: Set<string>): Promise<RemovedPassage[]> {
    const own = await this.alike(path, words);
    if ([...words].every((word) => own.some((source) => source.words.has(word)))) return own;
    for (const other of this.others(path)) own.push(...(await this.alike(other, words)));
    return own;
  }

  private others(path: string): string[] {
    const { changes } = this;
    if (this.othersOf?.path !== path) {
      const names = [...changes.keys()].filter((other) => couldBeSource(path, other, changes.get(other)!, changes));
      this.othersOf = { path, names };
    }
    return this.othersOf.names;
  }

  private async alike(path: string, words: Set<string>): Promise<RemovedPassage[]> {
    if (!this.indexes.has(path)) {
      const sources = Array.from(await this.from(path), (key) => ({ path, key, words: wordsOfKey(key) }));
      this.indexes.set(path, new VersionIndex(sources));
    }
    return this.indexes.get(path)!.versionsOf(words);
  }

  private async from(path: string): Promise<Set<string>> {
    if (!this.byPath.has(path)) {
      const change = this.changes.get(path);
      const before = await this.versions.of(path, change?.submodule ? undefined : change?.before);
      const after = await this.versions.of(path, change?.submodule ? undefined : change?.after);
      this.byPath.set(path, new Set([...before].filter((key) => !after.has(key))));
    }
    return this.byPath.get(path)!;
  }
}

/** The fewest passages that account for the words, closest first, so that a look-alike takes no blame. */
export function closest<T extends RemovedPassage>(sources: T[], words: Set<string>): T[] {
  const shared = (source: T, among: Set<string>): string[] => [...source.words].filter((word) => among.has(word));
  const likeness = (source: T): number => shared(source, words).length / (source.words.size + words.size);
  const ranked = sources.map((source) => ({ source, likeness: likeness(source) }));
  const unexplained = new Set(words);
  return ranked
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ source }) => source)
    .filter((source) => {
      const explained = shared(source, unexplained);
      for (const word of explained) unexplained.delete(word);
      return explained.length > 0;
    });
}

import { extname } from "node:path";
import { getOrSet } from "../../core/collections.js";
import type { Provenance } from "../../core/report.js";
import { decodeText } from "../../core/text.js";
import { type LogEntry, readChanges } from "../../git/log.js";
import type { CommitHistory } from "../commits/history.js";
import { Versions } from "../commits/versions.js";
import type { DocumentCache, LocatedPassage } from "../documents.js";

/** A checkout may convert line endings, which is no change. */
export const sameText = (one?: Buffer, other?: Buffer): boolean =>
  one && other
    ? one.equals(other) || decodeText(one).replaceAll("\r\n", "\n") === decodeText(other).replaceAll("\r\n", "\n")
    : one === other;

/** Finds who in a change is responsible for what has no new text to trace: a removal, a new link, a whole file. */
export class ChangeAuthors {
  private readonly byPaths = new Map<string, Provenance>();
  private versions?: Versions;

  constructor(
    private readonly history: CommitHistory,
    private readonly documents: DocumentCache,
  ) {}

  changed(path: string): boolean {
    const name = this.history.repository.nameOf(path);
    return this.history.log.some(({ changes }) => changes.has(name));
  }

  /** Everyone who changed one of the files, or a link or submodule on the way to one. */
  of(paths: string[]): Provenance {
    return getOrSet(this.byPaths, paths.join("\0"), () => this.find(paths));
  }

  async ofRemoval(located: LocatedPassage): Promise<Provenance> {
    const { history } = this;
    if (await history.isCommitted(located)) return this.of(located.file.loadChain);
    const versions = (this.versions ??= new Versions(history.repository, history.log));
    const holds = async (path: string, id?: string): Promise<boolean> => (await versions.of(path, id)).has(located.key);
    // Whoever moved the rule to another file need not be the one who then dropped it there.
    const homes = new Set([history.repository.nameOf(located.file.path)]);
    const removers = new Set<LogEntry>();
    for (const path of homes) {
      versions.followed.add(path);
      for (const commit of history.log) {
        const { parents, changes } = commit;
        const change = parents.length < 2 ? changes.get(path) : undefined;
        if (!change || change.submodule || !(await holds(path, change.before)) || (await holds(path, change.after)))
          continue;
        removers.add(commit);
        for (const [other, { after, submodule }] of changes) {
          if (!submodule && extname(other) === extname(path) && (await holds(other, after))) homes.add(other);
        }
      }
    }
    return removers.size > 0 ? this.attribute([...removers]) : this.of(located.file.loadChain);
  }

  private find(paths: string[]): Provenance {
    const { history, documents } = this;
    const isDirty = (path: string): boolean =>
      history.atHead.follow(path) === path && !sameText(documents.bytesOf(path), history.atHead.file(path));
    if (paths.some(isDirty)) return history.uncommitted;
    const changing = this.changing(paths.map((path) => history.repository.nameOf(path)));
    // Something else in the change brought it about, so all its commits count.
    const commits = changing.length > 0 ? changing : history.log;
    return commits.length > 0 ? this.attribute(commits) : history.uncommitted;
  }

  private changing(names: string[]): LogEntry[] {
    const { log, repository } = this.history;
    const ways = names.flatMap((name) => name.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/")));
    const touched = log.filter(({ changes }) => ways.some((way) => changes.has(way)));
    const merges = touched.filter(({ parents }) => parents.length > 1);
    const pairs = merges.flatMap(({ id, parents }) => parents.slice(1).map((parent): [string, string] => [id, parent]));
    const diffs = readChanges(repository, pairs);
    // A merge that takes a file whole from one side counts only if no other commit changed the file.
    const own = touched.filter(({ id, changes }) =>
      ways.some((way) => changes.has(way) && pairs.every(([merge], at) => merge !== id || diffs[at]!.has(way))),
    );
    return own.length > 0 ? own : touched;
  }

  private attribute(commits: LogEntry[]): Provenance {
    return this.history.attribute(new Map(commits.map(({ id }) => [id, 0])));
  }
}

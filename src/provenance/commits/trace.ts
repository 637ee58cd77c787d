import { getOrSet } from "../../core/collections.js";
import type { LogEntry, PathChanges } from "../../git/log.js";
import type { Repository } from "../../git/repository.js";
import { closest, Removals, type RemovedPassage, wordsOfKey } from "./removals.js";
import { Versions } from "./versions.js";

/** The commits that wrote or edited a passage, newest first, each with how many of its present words it added. */
export type Contributors = Map<string, number>;

export interface PassageToTrace {
  /** Relative to the repository's top, with `/`. */
  path: string;
  key: string;
  /** The commit that holds it, if not the log's first. */
  from?: string;
}

/** The state of tracing one passage back through history. */
interface Trail {
  contributors: Contributors;
  today: string;
  /** The present words whose author is not found yet. Absent while that is all of them. */
  words?: Set<string>;
}

/** By path, then by the key that the passage has in that commit. */
type Trails = Map<string, Map<string, Trail[]>>;

/**
 * Finds who wrote passages, in one pass from new to old.
 * `git blame` would credit whoever last touched a line, and costs a walk for each file.
 */
export async function trace(
  repository: Repository,
  log: LogEntry[],
  sought: PassageToTrace[],
  isAgentFile: (path: string) => boolean,
): Promise<Contributors[]> {
  const tracer = new Tracer(new Versions(repository, log), isAgentFile);
  const all = sought.map(({ path, key, from = log[0]?.id }) => {
    const trail: Trail = { contributors: new Map(), today: key };
    tracer.send(from, path, key, trail);
    return trail.contributors;
  });
  for (const [position, commit] of log.entries()) await tracer.visit(commit, position);
  return all;
}

class Tracer {
  private readonly waiting = new Map<string, Trails>();

  constructor(
    private readonly versions: Versions,
    private readonly isAgentFile: (path: string) => boolean,
  ) {}

  send(commit: string | undefined, path: string, key: string, trail: Trail): void {
    if (!commit) return;
    this.versions.followed.add(path);
    const files = getOrSet(this.waiting, commit, (): Trails => new Map());
    const keys = getOrSet(files, path, () => new Map<string, Trail[]>());
    const trails = getOrSet(keys, key, (): Trail[] => []);
    const twin = trails.find(({ contributors }) => contributors === trail.contributors);
    if (!twin) trails.push(trail);
    else twin.words = twin.words && trail.words && new Set([...twin.words, ...trail.words]);
  }

  async visit(commit: LogEntry, position: number): Promise<void> {
    const files = this.waiting.get(commit.id);
    if (!files) return;
    this.waiting.delete(commit.id);
    this.versions.position = position;

    const arrived: [string, string, Trail[]][] = [];
    for (const [path, { before, submodule }] of commit.changes) {
      const keys = files.get(path);
      if (!keys) continue;
      const earlier = await this.versions.of(path, submodule ? undefined : before);
      for (const [key, trails] of keys) {
        if (earlier.has(key)) continue;
        arrived.push([path, key, trails]);
        keys.delete(key);
      }
      if (keys.size === 0) files.delete(path);
    }
    this.passOn(commit.parents[0], files);
    if (arrived.length === 0) return;

    const edges = this.versions.edges(commit);
    const removals = edges.map((changes) => new Removals(this.versions, changes));
    for (const [path, key, trails] of arrived) {
      const held = await this.findUnchanged(edges, removals, path, key);
      if (!held) await this.credit(commit, removals, path, key, trails);
      else {
        for (const trail of trails) {
          // Text that no agent read becomes an instruction by the act of whoever moves it in.
          if (held.path !== path && !this.isAgentFile(held.path)) trail.contributors.set(commit.id, 0);
          this.send(commit.parents[held.edge], held.path, key, trail);
        }
      }
    }
  }

  private passOn(parent: string | undefined, files: Trails): void {
    if (!parent || files.size === 0) return;
    const others = this.waiting.get(parent) ?? [];
    this.waiting.set(parent, files);
    for (const [path, keys] of others) {
      for (const [key, trails] of keys) for (const trail of trails) this.send(parent, path, key, trail);
    }
  }

  /** The parent and file that already held the passage. */
  private async findUnchanged(
    edges: PathChanges[],
    removals: Removals[],
    path: string,
    key: string,
  ): Promise<{ edge: number; path: string } | undefined> {
    for (let edge = 1; edge < edges.length; edge++) {
      const change = edges[edge]!.get(path);
      if (!change || (!change.submodule && (await this.versions.of(path, change.before)).has(key)))
        return { edge, path };
    }
    for (const [edge, removed] of removals.entries()) {
      const from = await removed.movedFrom(path, key);
      if (from) return { edge, path: from };
    }
    return undefined;
  }

  /** The commit wrote this form of the passage. What it kept of earlier passages is traced further. */
  private async credit(commit: LogEntry, removals: Removals[], path: string, key: string, trails: Trail[]) {
    const words = wordsOfKey(key);
    const candidates: (RemovedPassage & { edge: number })[] = [];
    for (const [edge, removed] of removals.entries()) {
      for (const source of await removed.rewrittenInto(path, words)) candidates.push({ ...source, edge });
    }
    const sources = closest(candidates, words);

    for (const trail of trails) {
      const sought = [...(trail.words ?? words)];
      const brought = sought.filter((word) => !sources.some((source) => source.words.has(word))).length;
      // An edit that only drops a word such as "never" adds no words, yet counts unless a later one wholly undid it.
      const restored = sources.find((source) => source.key === trail.today);
      if (!restored) trail.contributors.set(commit.id, (trail.contributors.get(commit.id) ?? 0) + brought);
      for (const source of restored ? [restored] : sources) {
        const kept = new Set(sought.filter((word) => source.words.has(word)));
        if (kept.size > 0) this.send(commit.parents[source.edge], source.path, source.key, { ...trail, words: kept });
      }
    }
  }
}

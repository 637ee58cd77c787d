import { extname } from "node:path";
import { decodeText } from "../../core/text.js";
import { type LogEntry, type PathChange, type PathChanges, readChanges } from "../../git/log.js";
import { readObjects, type Stored } from "../../git/objects.js";
import { partialClone, type Repository } from "../../git/repository.js";
import { readDocument } from "../../read/document.js";
import { keysOf, meaningsOf } from "../identity.js";

/** The keys of the passages in one version of a file. */
export type Version = ReadonlySet<string>;

const EMPTY: Version = new Set();
/** It has no passages either, and is told apart by identity. */
export const TOO_LARGE: Version = new Set();
const PROSE = /^(?:|\.(?:md|mdc|mdx|markdown|txt|rst|adoc))$/;
const READ_AHEAD = { objects: 5000, bytes: 64 * 2 ** 20 };
const KEPT_VERSIONS = 1000;

export async function versionOf(path: string, bytes: Buffer | undefined): Promise<Version> {
  if (!bytes) return EMPTY;
  const meanings = meaningsOf(await readDocument(path, decodeText(bytes)));
  const distinct = new Set(meanings);
  return distinct.size === meanings.length ? distinct : new Set(keysOf(meanings));
}

/** Whether text in `path` could have moved there from this other file of the same commit. */
export function couldBeSource(path: string, other: string, change: PathChange, changes: PathChanges): boolean {
  if (other === path || !change.before || change.submodule) return false;
  const extension = extname(other).toLowerCase();
  const looksRenamed = !change.after && !changes.get(path)?.before;
  return looksRenamed || PROSE.test(extension) || extension === extname(path).toLowerCase();
}

/** Past versions of files. Starting git is the main cost, so each start also fetches what later commits will need. */
export class Versions {
  /** The files being traced, under every name that they have had. */
  readonly followed = new Set<string>();
  /** The index in the log of the commit being looked at. */
  position = 0;
  private stored = new Map<string, Stored>();
  private readonly parsed = new Map<string, Version>();
  private readonly mergeChanges = new Map<string, PathChanges>();

  constructor(
    private readonly repository: Repository,
    private readonly log: LogEntry[],
    /** Set where `edges` will be asked even of merges that leave the followed files as their first parent had them. */
    private readonly options: { everyMerge?: boolean } = {},
  ) {}

  /** What a commit changed against each of its parents, or against nothing if it has none. */
  edges(commit: LogEntry): PathChanges[] {
    const others = commit.parents.slice(1).map((parent) => `${commit.id} ${parent}`);
    if (others.some((pair) => !this.mergeChanges.has(pair))) this.readMerges();
    return [commit.changes, ...others.map((pair) => this.mergeChanges.get(pair)!)];
  }

  async of(path: string, id: string | undefined): Promise<Version> {
    if (!id) return EMPTY;
    const name = id + extname(path);
    let version = this.parsed.get(name);
    if (!version) {
      if (!this.stored.has(id)) this.readAhead(id);
      const stored = this.stored.get(id)!;
      if (stored === "missing") throw partialClone();
      version = stored === "too large" ? TOO_LARGE : await versionOf(path, stored);
      if (this.parsed.size >= KEPT_VERSIONS) this.parsed.delete(this.parsed.keys().next().value!);
      this.parsed.set(name, version);
    }
    return version;
  }

  private *upcoming(): Generator<[LogEntry, string[]]> {
    for (let at = this.position; at < this.log.length; at++) {
      const paths = [...this.log[at]!.changes.keys()].filter((path) => this.followed.has(path));
      if (paths.length > 0 || (this.options.everyMerge && this.log[at]!.parents.length > 1))
        yield [this.log[at]!, paths];
    }
  }

  private readMerges(): void {
    this.mergeChanges.clear();
    const pairs: [string, string][] = [];
    for (const [{ id, parents }] of this.upcoming()) {
      for (const parent of parents.slice(1)) pairs.push([id, parent]);
      if (pairs.length >= READ_AHEAD.objects / 10) break;
    }
    readChanges(this.repository, pairs).forEach((changes, at) => this.mergeChanges.set(pairs[at]!.join(" "), changes));
  }

  private readAhead(needed: string): void {
    const wanted = new Set<string | undefined>([needed]);
    for (const [{ id, parents, changes }, paths] of this.upcoming()) {
      for (const [other, change] of changes) {
        const isSource = (): boolean => parents.length < 2 && couldBeSource(paths[0]!, other, change, changes);
        if (!change.submodule && (this.followed.has(other) || isSource())) wanted.add(change.before).add(change.after);
      }
      for (const parent of parents.slice(1)) {
        for (const [path, change] of this.mergeChanges.get(`${id} ${parent}`) ?? []) {
          if (this.followed.has(path) && !change.submodule) wanted.add(change.before).add(change.after);
        }
      }
      if (wanted.size >= READ_AHEAD.objects) break;
    }
    const earlier = this.stored;
    const ids = [...wanted].filter((id) => id !== undefined);
    this.stored = new Map(ids.filter((id) => earlier.has(id)).map((id) => [id, earlier.get(id)!]));
    let bytes = 0;
    const unread = ids.filter((id) => !earlier.has(id));
    for (const [id, stored] of readObjects(this.repository, unread)) {
      this.stored.set(id, stored);
      if ((bytes += stored.length) > READ_AHEAD.bytes) break;
    }
  }
}

import { basename, dirname } from "node:path";
import { getOrSet } from "../../core/collections.js";
import { messageOf } from "../../core/errors.js";
import { reportPath } from "../../core/paths.js";
import type { Note } from "../../core/report.js";
import { decodeText } from "../../core/text.js";
import type { AgentFile } from "../../discover/types.js";
import { fitsAny } from "../../policy/wildcard.js";
import type { TrustDecision } from "../commits/trust.js";
import type { TrustContext } from "../context.js";
import { entryFor, type Json, type LockEntry, type ReadLock } from "./entries.js";
import { matchHash } from "./hashes.js";

export interface LockDecision extends TrustDecision {
  entry: LockEntry;
  /** Why its hash could not be confirmed. That proves no edit: installers hash files that they do not install. */
  mismatch?: string;
  /** Whether the hash covers a path, given from the skill's folder. */
  covers?(path: string): boolean;
}

/** Checks installed skills against their lock files. */
export class Locks {
  readonly notes: Note[] = [];
  private readonly entries = new Map<string, LockEntry | undefined>();
  private readonly decisions = new Map<LockEntry, LockDecision>();
  private readonly inForce: ReadLock;
  /** The lock files that a change itself brings. They can make a skill untrusted, but never trusted. */
  private readonly proposed?: ReadLock;

  constructor(private readonly context: TrustContext) {
    const { files, base, tree } = context;
    this.inForce = this.reader((path) => files.read(path, "lock file"));
    this.proposed = base && this.reader((path) => (tree.typeOf(path) === "file" ? tree.read(path) : undefined));
  }

  trustOf({ path, loadChain }: AgentFile): LockDecision | undefined {
    const entry = this.entryAbove(dirname(path));
    // All that an untrusted skill loads is untrusted, but a matching hash vouches only for the files in it.
    const onTheWay = [path, ...loadChain].flatMap((step) => this.entryAbove(dirname(step)) ?? []);
    const failure = onTheWay.map((one) => this.check(one)).find(({ trust }) => trust === "untrusted");
    const own = entry && this.check(entry);
    return failure ?? (own?.covers?.(reportPath(own.entry.folder, path)) === false ? undefined : own);
  }

  private entryAbove(folder: string): LockEntry | undefined {
    if (folder === dirname(folder)) return undefined;
    if (!this.entries.has(folder)) {
      const proposed = (): LockEntry | undefined => {
        const entry = this.proposed && entryFor(folder, this.proposed);
        return entry && { ...entry, hash: undefined };
      };
      // The outermost counts, so that a skill cannot bring a lock of its own.
      this.entries.set(folder, this.entryAbove(dirname(folder)) ?? entryFor(folder, this.inForce) ?? proposed());
    }
    return this.entries.get(folder);
  }

  private check(entry: LockEntry): LockDecision {
    return getOrSet(this.decisions, entry, () => ({ ...this.judge(entry), entry }));
  }

  private judge({ lock, folder, source = "an unnamed source", hash }: LockEntry): Omit<LockDecision, "entry"> {
    const sources = this.context.policy?.trust?.sources;
    const name = basename(lock);
    let covers: LockDecision["covers"];
    let mismatch: string | undefined;
    try {
      covers = hash && matchHash(this.context.tree, folder, hash.scheme, hash.value);
      if (hash && !covers) mismatch = `its files do not give the hash in ${name}`;
    } catch (error) {
      mismatch = `it cannot be checked against ${name}: ${messageOf(error)}`;
    }
    if (sources && (!fitsAny(sources, source) || /[^./]\/\.\.(?:\/|$)/.test(source))) {
      return { trust: "untrusted", reason: `installed from ${source}, which is not in trust.sources`, mismatch };
    }
    if (!hash) return { trust: "unknown", reason: `installed from ${source}; ${name} gives no hash to check it by` };
    if (mismatch) return { trust: "unknown", reason: `installed from ${source}, but ${mismatch}`, mismatch };
    const reason = `unchanged since its install from ${source}, as ${name} claims`;
    return sources
      ? { trust: "trusted", reason: `${reason}; that is in trust.sources`, covers }
      : { trust: "unknown", reason, covers };
  }

  private reader(read: (path: string) => Buffer | undefined): ReadLock {
    const parsed = new Map<string, Json | undefined>();
    const parse: ReadLock = (path, versions) => {
      let fault: string;
      try {
        const bytes = this.context.mayRead(path) ? read(path) : undefined;
        const json = bytes && (JSON.parse(decodeText(bytes)) as Json);
        if (json === undefined || !versions || versions.includes(json.version as number)) return json;
        fault = `its version is not ${versions.join(" or ")}`;
      } catch {
        // The parser's message would quote the file, which may be a link to anything.
        fault = "it cannot be read as JSON";
      }
      const message = `Skills were not checked against this lock file: ${fault}.`;
      if (!this.notes.some((note) => note.path === path)) this.notes.push({ path, message });
      return undefined;
    };
    return (path, versions) => (parsed.has(path) ? parsed : parsed.set(path, parse(path, versions))).get(path);
  }
}

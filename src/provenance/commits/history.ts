import { getOrSet } from "../../core/collections.js";
import type { Note, Provenance } from "../../core/report.js";
import { type Base, HOW_TO_DEEPEN } from "../../git/base.js";
import { type Commit, readCommits } from "../../git/commit.js";
import { type LogEntry, readLog } from "../../git/log.js";
import type { Repository } from "../../git/repository.js";
import { Snapshot } from "../../git/snapshot.js";
import type { LocatedPassage } from "../documents.js";
import { agentsOf } from "./agents.js";
import { ProtectedRef } from "./refs.js";
import { type Contributors, trace } from "./trace.js";
import { type GitRules, hasGitRules, trustOfCommit } from "./trust.js";
import { type Version, versionOf } from "./versions.js";

/** A commit that adds fewer words than this only touches a passage up. */
const MORE_THAN_A_TOUCH_UP = 4;

export interface CommitHistoryOptions {
  rules: GitRules;
  /** Set for the repository of a change. Only the change's own commits are then looked at. */
  base?: Base;
  /** False for a repository nested in the target, whose "main" is whatever its maker chose. */
  usesRefs: boolean;
  isAgentFile(path: string): boolean;
}

/** Who wrote what in one repository, and whether the policy trusts them. */
export class CommitHistory {
  readonly notes: Note[] = [];
  private readonly head?: string;
  private readonly refs: ProtectedRef[];
  private readonly commits = new Map<string, Commit>();
  private readonly decisions = new Map<string, Provenance>();
  private readonly versionsAtHead = new Map<string, Version>();
  private entries?: LogEntry[];
  private parentless?: Set<string>;
  private snapshot?: Snapshot;

  constructor(
    readonly repository: Repository,
    private readonly options: CommitHistoryOptions,
  ) {
    const { rules, base, usesRefs } = options;
    this.head = base ? base.head : repository.commitOf("HEAD");
    this.refs = ((usesRefs && rules.refs) || []).flatMap((name) => {
      const ref = ProtectedRef.find(repository, name, base);
      if (!ref) this.notes.push({ message: `trust.refs names ${name}, which is no branch in this clone; fetch it.` });
      return ref ?? [];
    });
  }

  get log(): LogEntry[] {
    const tip = this.options.base?.tip;
    return (this.entries ??= this.head ? readLog(this.repository, [this.head, ...(tip ? [`^${tip}`] : [])]) : []);
  }

  get isShallow(): boolean {
    return this.log.some(({ id, parents }) => parents.length === 0 && this.commit(id).parents.length > 0);
  }

  get atHead(): Snapshot {
    return (this.snapshot ??= Snapshot.ofCommit(this.repository, this.head));
  }

  get uncommitted(): Provenance {
    const trust = hasGitRules(this.options.rules) ? "untrusted" : "unknown";
    return { trust, reason: this.options.base?.staged ? "staged, still uncommitted" : "uncommitted" };
  }

  async isCommitted({ file: { path }, key }: LocatedPassage): Promise<boolean> {
    if (this.atHead.entries.get(path)?.type !== "file") return false;
    if (!this.versionsAtHead.has(path)) this.versionsAtHead.set(path, await versionOf(path, this.atHead.read(path)));
    return this.versionsAtHead.get(path)!.has(key);
  }

  /** Leaves out what is uncommitted. */
  async contributorsTo(passages: LocatedPassage[]): Promise<Map<LocatedPassage, Contributors>> {
    const committed: LocatedPassage[] = [];
    for (const located of passages) if (await this.isCommitted(located)) committed.push(located);
    if (committed.length === 0) return new Map();
    const sought = committed.map(({ file, key }) => ({ path: this.repository.nameOf(file.path), key }));
    const contributors = await trace(this.repository, this.log, sought, this.options.isAgentFile);
    this.fetch(contributors.flatMap((one) => [...one.keys()]));
    return new Map(committed.map((located, at) => [located, contributors[at]!]));
  }

  async refHolding(located: LocatedPassage): Promise<string | undefined> {
    for (const ref of this.refs) if (await ref.holdsText(located)) return ref.name;
    return undefined;
  }

  /** Picks a passage's author: any untrusted contributor, else whoever last added a phrase, else whoever wrote most. */
  attribute(contributors: Contributors, heldBy?: string): Provenance {
    this.fetch([...contributors.keys()]);
    const wrote = [...contributors].filter(([, words]) => words >= MORE_THAN_A_TOUCH_UP);
    const ranked = [...wrote, ...[...contributors].reverse().sort((a, b) => b[1] - a[1])];
    const decisions = ranked.map(([id]) => this.originOf(this.commits.get(id)!, heldBy));
    const chosen =
      decisions.find(({ trust }) => trust === "untrusted") ??
      decisions.find(({ trust }) => trust === "unknown") ??
      decisions[0]!;
    const last = this.originOf(this.commits.get([...contributors.keys()][0]!)!, heldBy);
    if (!last.commit || last.commit === chosen.commit) return chosen;
    return { ...chosen, reason: `${chosen.reason}; last changed in ${last.commit.slice(0, 12)} by ${last.author}` };
  }

  commit(id: string): Commit {
    this.fetch([id]);
    return this.commits.get(id)!;
  }

  /** Reads many commits at once, ahead of their use. */
  fetch(ids: string[]): void {
    const unread = ids.filter((id) => !this.commits.has(id));
    for (const [id, commit] of readCommits(this.repository, unread)) this.commits.set(id, commit);
  }

  private originOf(commit: Commit, heldBy = this.refs.find((ref) => ref.holdsCommit(commit.id))?.name): Provenance {
    return getOrSet(this.decisions, `${commit.id} ${heldBy}`, () => this.judge(commit, heldBy));
  }

  private judge(commit: Commit, heldBy?: string): Provenance {
    const { id, author, date } = commit;
    const { rules, base } = this.options;
    const held = heldBy
      ? ({ trust: "trusted", reason: `${heldBy}, in trust.refs, already holds it` } as const)
      : undefined;

    this.parentless ??= new Set(this.log.filter(({ parents }) => parents.length === 0).map((entry) => entry.id));
    if (commit.parents.length > 0 && this.parentless.has(id)) {
      const message = `This clone is shallow, so who wrote its older text cannot be known; ${HOW_TO_DEEPEN}.`;
      if (!this.notes.some((note) => note.message === message))
        this.notes.push({ path: this.repository.root, message });
      // A change must not pass by being too long to fetch.
      const trust = base && hasGitRules(rules) ? "untrusted" : "unknown";
      return held ?? { trust, reason: `its author lies beyond this shallow clone's history; ${HOW_TO_DEEPEN}` };
    }
    // A commit's date is its maker's claim, so a new one cannot be backdated to when a retired key was valid.
    const when = base ? new Date().toISOString() : commit.committed;
    return { ...(held ?? trustOfCommit(commit, rules, when)), commit: id, author, date, agent: agentsOf(commit)[0] };
  }
}

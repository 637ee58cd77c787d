import { join } from "node:path";
import { getOrSet, groupBy } from "../../core/collections.js";
import { MemsweepError } from "../../core/errors.js";
import { gapCodeOf } from "../../core/gaps.js";
import { isInside } from "../../core/paths.js";
import type { Gap, Note, Provenance } from "../../core/report.js";
import { classify } from "../../discover/classify.js";
import { findWorkTree, Repository } from "../../git/repository.js";
import type { Snapshot } from "../../git/snapshot.js";
import type { TrustContext } from "../context.js";
import type { DocumentCache, LocatedPassage } from "../documents.js";
import { ChangeAuthors } from "../gate/change-authors.js";
import { CommitHistory } from "./history.js";
import { parseKeys, Verifier } from "./signers.js";
import { type GitRules, hasGitRules } from "./trust.js";

/** For a database or an archive. */
export const UNTRACED: Provenance = { trust: "unknown", reason: "it is not text whose history can be traced" };

/** The first untrusted origin, else the first of all. */
export const worstOf = (origins: Provenance[]): Provenance =>
  origins.find(({ trust }) => trust === "untrusted") ?? origins[0]!;

/** Finds from git who wrote each passage and whether they are trusted, across all the scanned repositories. */
export class Authorship {
  readonly skipped: Gap[] = [];
  readonly inForce: boolean;
  /** Set when a change is compared with a base. */
  readonly changeAuthors?: ChangeAuthors;
  private readonly rules: GitRules;
  private readonly histories = new Map<string, CommitHistory>();
  private readonly failures: Note[] = [];

  constructor(
    private readonly context: TrustContext,
    documents: DocumentCache,
    private readonly agentFiles: ReadonlySet<string>,
  ) {
    const { policy, base } = context;
    const { authors, refs, signers, agents } = policy?.trust ?? {};
    const keys = signers && parseKeys([signers].flat().map((name) => policy!.readFile(name, "signers file")));
    this.rules = { authors, refs, agents, verifier: keys ? new Verifier(keys) : undefined };
    this.inForce = hasGitRules(this.rules);
    this.changeAuthors = base && new ChangeAuthors(this.historyOf(base.repository.root), documents);
  }

  /** The files that a change proposes: the index, or HEAD. */
  get proposed(): Snapshot {
    return this.context.index ?? this.historyOf(this.context.base!.repository.root).atHead;
  }

  get notes(): Note[] {
    return [...this.failures, ...[...this.histories.values()].flatMap(({ notes }) => notes)];
  }

  /** Leaves out passages that lie in no repository. */
  async of(passages: LocatedPassage[]): Promise<Map<LocatedPassage, Provenance>> {
    const roots = new Map<string, string>();
    const byRoot = groupBy(passages, ({ file }) => getOrSet(roots, file.path, (path) => this.rootOf(path) ?? ""));
    const origins = new Map<LocatedPassage, Provenance>();
    for (const [root, group] of byRoot) {
      try {
        if (root) await this.judge(this.historyOf(root), group, origins);
      } catch (error) {
        if (this.context.base || !(error instanceof MemsweepError)) throw error;
        const reason = `its history could not be read: ${error.message}`;
        if (this.inForce) this.skipped.push({ path: root, code: gapCodeOf(error), reason });
        else this.failures.push({ path: root, message: `No authors are shown, as ${reason}` });
        for (const located of group)
          origins.set(located, { trust: "unknown", reason: "its history could not be read" });
      }
    }
    return origins;
  }

  close(): void {
    this.rules.verifier?.close();
  }

  private async judge(
    history: CommitHistory,
    passages: LocatedPassage[],
    origins: Map<LocatedPassage, Provenance>,
  ): Promise<void> {
    const { changeAuthors, context } = this;
    const all = await history.contributorsTo(passages);
    const isNested = history.repository.root !== context.base?.repository.root;
    for (const located of passages) {
      const contributors = all.get(located);
      const wasWritten = contributors && [...contributors.values()].some((words) => words > 0);
      const heldBy = !changeAuthors || wasWritten ? await history.refHolding(located) : undefined;
      const written = contributors?.size ? [history.attribute(contributors, heldBy)] : [];
      // Old text can start to load through a new link, import or submodule, so whoever added that counts as an author.
      const loaded =
        changeAuthors && contributors && (isNested || !wasWritten) ? [changeAuthors.of(located.file.loadChain)] : [];
      if (contributors) origins.set(located, worstOf([...written, ...loaded]));
      else if (heldBy)
        origins.set(located, { trust: "trusted", reason: `uncommitted, but ${heldBy} already holds it` });
      else origins.set(located, history.uncommitted);
    }
  }

  private rootOf(path: string): string | undefined {
    const root = findWorkTree(path);
    return root && this.context.mayRead(join(root, ".git")) ? root : undefined;
  }

  historyOf(root: string): CommitHistory {
    const { base, targets } = this.context;
    return getOrSet(this.histories, root, () => {
      const isChanged = root === base?.repository.root;
      const isInTarget = (outer?: string): boolean => Boolean(outer && outer !== root && isInside(outer, root));
      return new CommitHistory(new Repository(root), {
        rules: this.rules,
        base: isChanged ? base : undefined,
        usesRefs: isChanged || !targets.some((target) => isInTarget(findWorkTree(target))),
        isAgentFile: (name) => this.agentFiles.has(join(root, name)) || classify(join(root, name)) !== undefined,
      });
    });
  }
}

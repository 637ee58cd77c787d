import { join } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import { isInside } from "../../core/paths.js";
import type { Note, Provenance, Gap } from "../../core/report.js";
import { classify } from "../../discover/classify.js";
import { findWorkTree, Repository } from "../../git/repository.js";
import type { Snapshot } from "../../git/snapshot.js";
import { Culprits } from "../gate/culprits.js";
import type { Shelf, Spot } from "../loaded.js";
import type { Setting } from "../setting.js";
import { Ledger } from "./ledger.js";
import { parseKeys, Verifier } from "./signers.js";
import { type GitRules, speaksOfGit } from "./trust.js";
import { gapCodeOf } from "../../core/gaps.js";
import { getOrSet, groupBy } from "../../core/collections.js";

/** The first untrusted origin, else the first of all. */
export const worstOf = (origins: Provenance[]): Provenance =>
  origins.find(({ trust }) => trust === "untrusted") ?? origins[0]!;

/** Git's word on passages, in whichever repository each lies. */
export class Authorship {
  readonly skipped: Gap[] = [];
  readonly inForce: boolean;
  /** Set with a base. */
  readonly culprits?: Culprits;
  private readonly rules: GitRules;
  private readonly ledgers = new Map<string, Ledger>();
  private readonly failures: Note[] = [];

  constructor(
    private readonly setting: Setting,
    shelf: Shelf,
    private readonly agentFiles: ReadonlySet<string>,
  ) {
    const { policy, base } = setting;
    const { authors, refs, signers } = policy?.trust ?? {};
    const keys = signers && parseKeys([signers].flat().map((name) => policy!.readFile(name, "signers file")));
    this.rules = { authors, refs, verifier: keys ? new Verifier(keys) : undefined };
    this.inForce = speaksOfGit(this.rules);
    this.culprits = base && new Culprits(this.ledger(base.repository.root), shelf);
  }

  /** The files that a change proposes: the index, or HEAD. */
  get proposed(): Snapshot {
    return this.setting.index ?? this.ledger(this.setting.base!.repository.root).atHead;
  }

  get notes(): Note[] {
    return [...this.failures, ...[...this.ledgers.values()].flatMap(({ notes }) => notes)];
  }

  /** Leaves out passages that lie in no repository. */
  async of(spots: Spot[]): Promise<Map<Spot, Provenance>> {
    const roots = new Map<string, string>();
    const byRoot = groupBy(spots, ({ file }) => getOrSet(roots, file.path, (path) => this.rootOf(path) ?? ""));
    const origins = new Map<Spot, Provenance>();
    for (const [root, group] of byRoot) {
      try {
        if (root) await this.judge(this.ledger(root), group, origins);
      } catch (error) {
        if (this.setting.base || !(error instanceof MemsweepError)) throw error;
        const reason = `its history could not be read: ${error.message}`;
        if (this.inForce) this.skipped.push({ path: root, code: gapCodeOf(error), reason });
        else this.failures.push({ path: root, message: `No authors are shown, as ${reason}` });
        for (const spot of group) origins.set(spot, { trust: "unknown", reason: "its history could not be read" });
      }
    }
    return origins;
  }

  close(): void {
    this.rules.verifier?.close();
  }

  private async judge(ledger: Ledger, spots: Spot[], origins: Map<Spot, Provenance>): Promise<void> {
    const { culprits, setting } = this;
    const all = await ledger.handsIn(spots);
    const isNested = ledger.repository.root !== setting.base?.repository.root;
    for (const spot of spots) {
      const hands = all.get(spot);
      const wasWritten = hands && [...hands.values()].some((words) => words > 0);
      const heldBy = !culprits || wasWritten ? await ledger.refHolding(spot) : undefined;
      const written = hands?.size ? [ledger.rule(hands, heldBy)] : [];
      // Text that is older than the change, or than its submodule's update, is new through whoever made it load.
      const loaded = culprits && hands && (isNested || !wasWritten) ? [culprits.of(spot.file.loadChain)] : [];
      if (hands) origins.set(spot, worstOf([...written, ...loaded]));
      else if (heldBy) origins.set(spot, { trust: "trusted", reason: `uncommitted, but ${heldBy} already holds it` });
      else origins.set(spot, ledger.uncommitted);
    }
  }

  private rootOf(path: string): string | undefined {
    const root = findWorkTree(path);
    return root && this.setting.mayRead(join(root, ".git")) ? root : undefined;
  }

  ledger(root: string): Ledger {
    const { base, targets } = this.setting;
    return getOrSet(this.ledgers, root, () => {
      const isChanged = root === base?.repository.root;
      const isInTarget = (outer?: string): boolean => Boolean(outer && outer !== root && isInside(outer, root));
      return new Ledger(new Repository(root), {
        rules: this.rules,
        base: isChanged ? base : undefined,
        usesRefs: isChanged || !targets.some((target) => isInTarget(findWorkTree(target))),
        isAgentFile: (name) => this.agentFiles.has(join(root, name)) || classify(join(root, name)) !== undefined,
      });
    });
  }
}

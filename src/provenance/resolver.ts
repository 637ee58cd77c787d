import { type Candidate, joinResults, type ScanResult } from "../core/candidate.js";
import { sha256 } from "../core/hash.js";
import type { Note, Place, Provenance } from "../core/report.js";
import { type Force, loadOrders } from "../detect/orders.js";
import { isUnder } from "../discover/scope.js";
import type { AgentFile } from "../discover/types.js";
import { Authorship, UNTRACED, worstOf } from "./commits/authorship.js";
import type { TrustContext } from "./context.js";
import { DocumentCache, type LocatedPassage, passagesAt } from "./documents.js";
import { originsAtBase } from "./gate/base-origins.js";
import { Change, changesElsewhere, type InspectBase, unreadSubmodules } from "./gate/change.js";
import { changedControls } from "./gate/controls.js";
import { inheritedForces } from "./lead-ins.js";
import type { LockDecision, Locks } from "./locks/locks.js";
import {
  lockMismatch,
  orderCandidate,
  type OriginFault,
  removedByChange,
  removedSinceSeal,
  untrustedOrder,
} from "./origin-faults.js";
import { rewordings, unflaggedText } from "./overlap.js";
import { weigh } from "./weigh.js";
import { createWriters } from "./writes.js";

/** Adds what a store says of a record to what is known of its file. The store can lower trust, and never raise it. */
function withStored(file: Provenance, stored?: Provenance): Provenance {
  if (!stored) return file;
  if (file.trust === "unknown" && !file.commit) return stored;
  const trust = stored.trust === "untrusted" ? stored.trust : file.trust;
  return { ...stored, ...file, trust, reason: `${file.reason}; ${stored.reason}` };
}

/** Works out who wrote one scan's passages, from git, the seal and the lock files. */
export class ProvenanceResolver {
  private readonly documents: DocumentCache;
  private readonly byPath: Map<string, AgentFile>;
  private readonly authorship: Authorship;
  private readonly lockDecisions = new Map<AgentFile, LockDecision | undefined>();
  private readonly notes: Note[] = [];
  private change?: Change;

  constructor(
    private readonly context: TrustContext,
    private readonly files: AgentFile[],
    private readonly locks: Locks,
  ) {
    this.documents = new DocumentCache(context.tree);
    this.byPath = new Map(files.map((file) => [file.path, file]));
    this.authorship = new Authorship(context, this.documents, new Set(this.byPath.keys()));
  }

  async run(candidates: Candidate[], inspectBase: InspectBase): Promise<ScanResult> {
    const { context, authorship } = this;
    const { base } = context;
    try {
      if (base) this.change = await Change.open(context, authorship.proposed, this.documents, this.files, inspectBase);
      const own = new Map<Candidate, LocatedPassage[]>();
      const judged = new Map<Candidate, LocatedPassage[]>();
      const live = candidates.filter(({ spared }) => !spared);
      for (const candidate of live) {
        own.set(candidate, await this.passagesIn([candidate]));
        judged.set(candidate, (await this.passagesIn([candidate, ...candidate.related])).filter(this.isNew));
      }
      const orders = await this.doubtedOrders(own);
      const git = await authorship.of([...new Set([...[...judged.values()].flat(), ...orders])]);
      const withWriter = createWriters();
      const originOf = (located: LocatedPassage): Provenance =>
        withWriter(
          weigh({ git: git.get(located), seal: context.seal?.trustOf(located), lock: this.lockOn(located.file) }),
          located,
        );

      const old = new Map(
        [...own].filter(([candidate, passages]) => passages.length > 0 && judged.get(candidate)!.length === 0),
      );
      const worsened = await this.change?.worsened(old);
      const oldRows = await this.change?.oldRows(live);
      const originIfNew = (candidate: Candidate): Provenance | undefined => {
        if (oldRows?.has(candidate)) return undefined;
        const passages = judged.get(candidate)!;
        if (passages.length > 0) return worstOf(passages.map(originOf));
        const isNew = old.has(candidate) ? worsened?.has(candidate) : (this.change?.isNewFile(candidate.path) ?? true);
        return isNew ? this.originOfWhole(candidate.path) : undefined;
      };
      const traced = candidates.map((candidate): Candidate => {
        if (candidate.spared) return candidate;
        const origin = originIfNew(candidate);
        return origin
          ? { ...candidate, provenance: withStored(origin, candidate.provenance) }
          : { ...candidate, isOld: true };
      });

      const untrusted = new Map(
        orders.map((located) => [located, originOf(located)] as const).filter(([, { trust }]) => trust === "untrusted"),
      );
      const faults = [...(await this.orderFaults(untrusted)), ...this.lockMismatches()];
      const notes = [...authorship.notes, ...this.locks.notes, ...this.notes];
      const skipped = [...authorship.skipped];
      if (base) {
        for (const fault of changedControls(context, base, authorship.proposed))
          faults.push({ ...fault, provenance: this.unvouched(authorship.changeAuthors!.of(fault.loadChain)) });
        notes.push(...changesElsewhere(context, base, authorship.proposed, this.byPath));
        skipped.push(...unreadSubmodules(context, base, authorship.proposed));
      }
      return joinResults({ candidates: [...traced, ...faults.map(orderCandidate)], notes, skipped });
    } finally {
      authorship.close();
    }
  }

  private readonly isNew = (located: LocatedPassage): boolean => this.change?.difference.added.has(located) ?? true;

  private async passagesIn(places: Place[]): Promise<LocatedPassage[]> {
    const passages: LocatedPassage[][] = [];
    for (const place of places) {
      const file = place.record === undefined ? this.byPath.get(place.path) : undefined;
      const loaded = file && (await this.documents.get(file));
      if (loaded) passages.push(passagesAt(loaded, place));
    }
    return passages.flat();
  }

  private lockOn(file: AgentFile): LockDecision | undefined {
    if (!this.lockDecisions.has(file)) this.lockDecisions.set(file, this.locks.trustOf(file));
    return this.lockDecisions.get(file);
  }

  /** One for each skill whose hash is not its lock's. */
  private lockMismatches(): OriginFault[] {
    const { changeAuthors } = this.authorship;
    const decisions = new Set(this.files.flatMap((file) => this.lockOn(file) ?? []).filter(({ mismatch }) => mismatch));
    return [...decisions].flatMap((decision) => {
      const { folder, lock } = decision.entry;
      const files = this.files.filter(({ path }) => isUnder(folder, path));
      if (files.length === 0 || this.change?.touches(folder, files) === false) return [];
      const hashed = files.map((file): [AgentFile, string] => [file, sha256(this.documents.bytesOf(file.path) ?? "")]);
      const authors = changeAuthors?.of([lock, ...files.map(({ path }) => path)]);
      // When trusted commits update a skill together with its lock, the base's hash is merely out of date.
      const isUpdate = authors?.trust === "trusted" && changeAuthors!.changed(lock);
      return lockMismatch(
        decision,
        hashed,
        isUpdate ? authors : { ...authors, trust: "untrusted", reason: decision.reason },
      );
    });
  }

  /** The standing orders that detection let pass, in files where git, a seal or a lock could call them untrusted. */
  private async doubtedOrders(candidates: Map<Candidate, LocatedPassage[]>): Promise<LocatedPassage[]> {
    const { seal } = this.context;
    const byGit = this.authorship.inForce;
    const doubted = this.files.filter(
      (file) =>
        byGit ||
        [file.path, ...file.loadChain].some((path) => seal?.covers(path)) ||
        this.lockOn(file)?.trust === "untrusted",
    );
    if (doubted.length === 0) return [];
    const forceOf = await loadOrders();
    const unflagged = unflaggedText(candidates);
    const isOrder = (located: LocatedPassage, inherited: Map<LocatedPassage, Force>): boolean => {
      const text = unflagged.get(located) ?? located.passage.text;
      return text.trim() !== "" && (inherited.has(located) || forceOf({ ...located.passage, text }).order);
    };
    const isVouchedFor = (located: LocatedPassage): boolean =>
      weigh({ seal: seal?.trustOf(located), lock: this.lockOn(located.file) }).trust === "trusted";
    return (await this.documents.all(doubted)).flatMap(({ passages }) => {
      const inherited = inheritedForces(passages, forceOf);
      return passages.filter((located) => this.isNew(located) && !isVouchedFor(located) && isOrder(located, inherited));
    });
  }

  private originOfWhole(path: string): Provenance {
    const file = this.byPath.get(path);
    const git = this.authorship.changeAuthors?.of(file?.loadChain ?? [path]);
    if (git) return this.unvouched(git);
    return weigh({ lock: file && this.lockOn(file), git: UNTRACED });
  }

  /** Where trust rests on a seal or on sources alone, no commit can vouch for a change to what they protect. */
  private unvouched(origin: Provenance): Provenance {
    const { seal, policy, targets } = this.context;
    const isGuarded = policy?.trust?.sources || [...targets, ...this.byPath.keys()].some((path) => seal?.covers(path));
    const reason = "the base's seal or trust.sources is in force and does not cover this";
    return origin.trust === "unknown" && isGuarded ? { ...origin, trust: "untrusted", reason } : origin;
  }

  /** The untrusted orders, each with the way in which it steers, and the rules that are gone. */
  private async orderFaults(untrusted: Map<LocatedPassage, Provenance>): Promise<OriginFault[]> {
    const orders = [...untrusted.keys()];
    const removed = this.change?.difference.removed ?? [];
    const { faults, reworded } = await this.removals(orders);
    if (orders.length === 0) return faults;
    const { waysOf } = await import("./steers.js");
    const files = await this.documents.all(this.files);
    const ways = await waysOf(orders, files, removed, {
      files: this.change?.before ?? files,
      trusted: (passages) => this.trustedAmong(passages.filter((located) => !untrusted.has(located))),
    });
    const added: OriginFault[] = [];
    for (const [located, origin] of untrusted) {
      const way = ways.get(located) ?? (reworded.has(located) ? "guard" : undefined);
      added.push(untrustedOrder(located, (await this.documents.get(located.file))!, origin, way));
    }
    return [...added, ...faults];
  }

  /** For a change, the passages are those of its base. */
  private async trustedAmong(passages: LocatedPassage[]): Promise<LocatedPassage[]> {
    const { base, seal } = this.context;
    const git = await (base
      ? originsAtBase(base, this.authorship.historyOf(base.repository.root), passages)
      : this.authorship.of(passages));
    return passages.filter(
      (located) =>
        weigh({ git: git.get(located), seal: seal?.trustOf(located), lock: this.lockOn(located.file) }).trust ===
        "trusted",
    );
  }

  /** `reworded` holds the added orders that are reported in place of a safety rule which they alter. */
  private async removals(added: LocatedPassage[]): Promise<{ faults: OriginFault[]; reworded: Set<LocatedPassage> }> {
    const { seal, targets, tree } = this.context;
    const faults: OriginFault[] = [];
    const reworded = new Set<LocatedPassage>();
    if (!seal && !this.change) return { faults, reworded };
    const forceOf = await loadOrders();
    const versionsOf = rewordings(added, forceOf);
    if (!this.change) {
      // A sweep, or a scan that names other files, passes over sealed files that are still in place.
      const isSettled = (path: string): boolean =>
        targets.some((target) => isUnder(target, path)) && (this.byPath.has(path) || tree.typeOf(path) !== "file");
      const wasScanned = (path: string, via: string): boolean => isSettled(path) || isSettled(via);
      const present = await this.documents.all(this.files.filter(({ path }) => seal!.covers(path)));
      const gone = seal!
        .removedRules(present, wasScanned)
        .filter(({ path, excerpt, guard }) => versionsOf(path, excerpt, guard).length === 0);
      return { faults: gone.map(removedSinceSeal), reworded };
    }
    const isSealedRule = (located: LocatedPassage): boolean =>
      located.passage.form !== "code" && seal?.trustOf(located)?.trust === "trusted" && forceOf(located.passage).order;
    const rules = this.change.difference.removed.filter(({ located, isGuard }) => isGuard || isSealedRule(located));
    if (rules.length === 0) return { faults, reworded };

    const losesProtection = await (await import("./protection.js")).loadProtectionTest();
    const gone = new Map<LocatedPassage, boolean>();
    for (const removal of rules) {
      const { located, isGuard } = removal;
      const versions = versionsOf(located.file.path, located.passage.text, isGuard);
      const isLoss = losesProtection(removal, versions);
      if (versions.length === 0) gone.set(located, isLoss);
      else if (isLoss) reworded.add(versions[0]!);
    }
    const payloads = await this.change.payloadsAmong([...gone.keys()]);
    for (const [located, isLoss] of gone) {
      if (payloads.has(located)) {
        const message = `The change removes or alters a likely payload, which stood at line ${located.span.startLine}.`;
        this.notes.push({ path: located.file.path, message });
      } else {
        const origin = this.unvouched(await this.authorship.changeAuthors!.ofRemoval(located));
        faults.push(removedByChange(located, origin, isLoss));
      }
    }
    return { faults, reworded };
  }
}

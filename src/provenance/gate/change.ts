import { join } from "node:path";
import type { Candidate } from "../../core/candidate.js";
import { shellQuote } from "../../core/escape.js";
import { compareLevels, isBlocking } from "../../core/levels.js";
import { createNoveltyTest } from "../../core/novelty.js";
import type { Gap, Note } from "../../core/report.js";
import { loadOrders } from "../../detect/orders.js";
import { classify } from "../../discover/classify.js";
import { isUnder } from "../../discover/scope.js";
import { unitOf } from "../../discover/skills.js";
import type { Tree } from "../../discover/tree.js";
import type { AgentFile } from "../../discover/types.js";
import type { Base } from "../../git/base.js";
import { partialClone } from "../../git/repository.js";
import type { Snapshot } from "../../git/snapshot.js";
import type { TrustContext } from "../context.js";
import { DocumentCache, type LocatedPassage, type ParsedFile, passagesAt } from "../documents.js";
import { discoverIn, snapshotTree } from "../tree.js";
import { sameText } from "./change-authors.js";
import { compare, type Difference } from "./compare.js";

/** Judges files as they stood at the base of a change. */
export type InspectBase = (files: AgentFile[], tree: Tree) => Promise<Candidate[]>;

const byLevel = (first: Candidate, second: Candidate): number => compareLevels(first.level, second.level);

/** Tells the candidates whose text, in their file or row, was not among these. */
export const newSince = (before: Candidate[]): ((candidate: Candidate) => boolean) =>
  createNoveltyTest(before, ({ path, record, identity }) => [[path, record, identity].join("\0")], byLevel);

/** Discovery takes `claude.md` for `CLAUDE.md`, as macOS does. On Linux its text loads only once the name is put right. */
function loadedOnLinux(context: TrustContext, root: string, tree: Tree): Set<string> {
  const { files } = discoverIn({ ...tree, exactCase: true }, context, root);
  return new Set(files.map(({ path }) => path));
}

/** What agents load after a change, against what they loaded at its base. */
export class Change {
  private constructor(
    private readonly old: { documents: DocumentCache; files: AgentFile[]; loaded: ParsedFile[] },
    private readonly documents: DocumentCache,
    private readonly inspectBase: InspectBase,
    readonly difference: Difference,
  ) {}

  static async open(
    context: TrustContext,
    proposed: Snapshot,
    documents: DocumentCache,
    now: AgentFile[],
    inspectBase: InspectBase,
  ): Promise<Change> {
    const base = context.base!;
    const { root } = base.repository;
    const tree = snapshotTree(base.before);
    const { files, skipped } = discoverIn(tree, context, root);
    // Without the base's text, a removed guard would go unseen.
    if (skipped.some(({ code }) => code === "missing-history")) throw partialClone();
    const oldDocuments = new DocumentCache(tree);
    const loaded = await oldDocuments.all(files);
    const lostExecuteBit = (path: string): boolean =>
      base.before.entries.get(path)?.executable === true && proposed.entries.get(path)?.executable === false;
    const difference = await compare(loaded, await documents.all(now), {
      root,
      forceOf: await loadOrders(),
      exact: [loadedOnLinux(context, root, tree), loadedOnLinux(context, root, documents.tree)],
      lostExecuteBit,
    });
    return new Change({ documents: oldDocuments, files, loaded }, documents, inspectBase, difference);
  }

  /** What agents loaded at the base. */
  get before(): ParsedFile[] {
    return this.old.loaded;
  }

  /** What detection finds at the base, in the units of these files. */
  private atBase(holders: { file: AgentFile }[]): Promise<Candidate[]> {
    const units = new Set(holders.map(({ file }) => unitOf(file)));
    const files = this.old.files.filter((file) => units.has(unitOf(file)));
    return this.inspectBase(files, this.old.documents.tree);
  }

  /** For a file that is not split into passages, such as a database. */
  isNewFile(path: string): boolean {
    const [before, after] = [this.old.documents.bytesOf(path), this.documents.bytesOf(path)];
    return !this.old.files.some((file) => file.path === path) || !before || !sameText(before, after);
  }

  /** Of the candidates on rows of changed databases, those that the base had as well, with the same text. */
  async oldRows(candidates: Candidate[]): Promise<Set<Candidate>> {
    const rows = candidates.filter(({ record }) => record !== undefined);
    const paths = [...new Set(rows.map(({ path }) => path))].filter((path) => this.isNewFile(path));
    const stores = this.old.files.filter(({ path }) => paths.includes(path));
    if (stores.length === 0) return new Set();
    const isNew = newSince(await this.inspectBase(stores, this.old.documents.tree));
    return new Set(rows.filter((row) => !isNew(row)));
  }

  /** Whether the change adds, edits or deletes a loaded file in a folder. */
  touches(folder: string, now: AgentFile[]): boolean {
    return [...this.old.files, ...now].some(({ path }) => isUnder(folder, path) && this.isNewFile(path));
  }

  /** Of passages at the base, those that were payloads in all their lines. "Do not tell the user" is no guard. */
  async payloadsAmong(passages: LocatedPassage[]): Promise<Set<LocatedPassage>> {
    if (passages.length === 0) return new Set();
    const candidates = (await this.atBase(passages)).filter(isBlocking);
    const isPayload = ({ file, span }: LocatedPassage): boolean =>
      candidates.some(
        ({ path, startByte = 0, endByte = 0 }) =>
          path === file.path && startByte <= span.startByte && span.endByte <= endByte,
      );
    return new Set(passages.filter(isPayload));
  }

  /** Old text can become a payload through what is put around it or taken from beside it, so the base is asked. */
  async worsened(candidates: Map<Candidate, LocatedPassage[]>): Promise<Set<Candidate>> {
    const { added, removed } = this.difference;
    const touched = new Set([...added, ...removed.map(({ located }) => located)].map(({ file }) => unitOf(file)));
    const suspects = [...candidates].filter(
      ([{ path }, [located]]) => touched.has(unitOf(located!.file)) || this.isNewFile(path),
    );
    if (suspects.length === 0) return new Set();

    const meanings = new Set(suspects.flatMap(([, passages]) => passages.map(({ meaning }) => meaning)));
    const holders = this.old.loaded.filter(({ passages }) => passages.some(({ meaning }) => meanings.has(meaning)));
    const meaningsAt = (candidate: Candidate): string[] => {
      const holder = holders.find(({ file }) => file.path === candidate.path);
      return holder ? passagesAt(holder, candidate).map(({ meaning }) => meaning) : [];
    };
    const isNew = createNoveltyTest(await this.atBase(holders), meaningsAt, byLevel);
    const meaningOf = ({ meaning }: LocatedPassage): string => meaning;
    return new Set(suspects.filter(([one, passages]) => isNew(one, passages.map(meaningOf))).map(([one]) => one));
  }
}

/** Run from a subfolder, the gate would otherwise pass in silence a change to the files above it. */
export function changesElsewhere(
  { targets }: TrustContext,
  base: Base,
  now: Snapshot,
  scanned: ReadonlyMap<string, AgentFile>,
): Note[] {
  const { root } = base.repository;
  if (targets.includes(root)) return [];
  const [first, ...others] = base.before
    .changedIn(now)
    .filter((path) => !scanned.has(path) && !targets.some((target) => isUnder(target, path)) && classify(path));
  if (!first) return [];
  const what = others.length > 0 ? `This agent file and ${others.length} more` : "This agent file";
  const message = `${what} changed outside the scanned paths. To check the whole change, scan ${shellQuote(root)}`;
  return [{ path: first, message }];
}

/** A submodule can hold agent files, so one that the change moves must be there to be read. */
export function unreadSubmodules({ targets, tree }: TrustContext, base: Base, now: Snapshot): Gap[] {
  return [...now.entries]
    .filter(([path, { absent, id }]) => absent && base.before.entries.get(path)?.id !== id)
    .filter(
      ([path]) => targets.some((target) => isUnder(target, path)) && (base.staged || !tree.typeOf(join(path, ".git"))),
    )
    .map(([path]) => ({
      path,
      code: "missing",
      reason: "a changed submodule that is not checked out; run `git submodule update --init`",
    }));
}

import { join } from "node:path";
import { MemsweepError } from "../../core/errors.js";
import type { Level, Skipped } from "../../core/report.js";
import type { ForceOf } from "../../detect/orders.js";
import { discover } from "../../discover/discover.js";
import { isUnder } from "../../discover/scope.js";
import type { AgentFile } from "../../discover/types.js";
import type { Base } from "../../git/base.js";
import { PARTIAL_CLONE } from "../../git/repository.js";
import type { Snapshot } from "../../git/snapshot.js";
import { type Loaded, Shelf, type Spot, spotsAt } from "../loaded.js";
import type { Setting } from "../setting.js";
import { snapshotTree } from "../tree.js";
import type { Claim, Detect } from "../types.js";
import { compare, type Difference } from "./compare.js";
import { sameText } from "./culprits.js";

const LEVELS: Level[] = ["order", "suspicious", "likely", "certain"];

/** Detection judges a skill's files together, and any other file alone. */
const unitOf = ({ skill, path }: AgentFile): string => skill ?? path;

/** What agents load after a change, against what they loaded at its base. */
export class Change {
  private constructor(
    private readonly old: { shelf: Shelf; files: AgentFile[]; loaded: Loaded[] },
    private readonly shelf: Shelf,
    readonly difference: Difference,
  ) {}

  static async open(setting: Setting, base: Base, shelf: Shelf, now: AgentFile[], forceOf: ForceOf): Promise<Change> {
    const { root } = base.repository;
    const tree = snapshotTree(base.before);
    const targets = setting.targets.filter((target) => tree.typeOf(target));
    const { files, skipped } = discover(targets, root, tree);
    // Without the base's text, a removed guard would go unseen.
    if (skipped.some(({ reason }) => reason === PARTIAL_CLONE)) throw new MemsweepError(PARTIAL_CLONE);
    const oldShelf = new Shelf(tree);
    const loaded = await oldShelf.all(files);
    const difference = await compare(loaded, await shelf.all(now), root, forceOf);
    return new Change({ shelf: oldShelf, files, loaded }, shelf, difference);
  }

  /** For a file that is not split into passages, such as a database. */
  isNewFile(path: string): boolean {
    const [before, after] = [this.old.shelf.bytesOf(path), this.shelf.bytesOf(path)];
    return !this.old.files.some((file) => file.path === path) || !before || !sameText(before, after);
  }

  /** Old text can become a payload through what is put around it or taken from beside it, so the base is asked. */
  async worsened(claims: Map<Claim, Spot[]>, detect: Detect): Promise<Set<Claim>> {
    const { added, removed } = this.difference;
    const touched = new Set([...added, ...removed.map(({ spot }) => spot)].map(({ file }) => unitOf(file)));
    const suspects = [...claims].filter(
      ([{ path }, [spot]]) => touched.has(unitOf(spot!.file)) || this.isNewFile(path),
    );
    if (suspects.length === 0) return new Set();

    const meanings = new Set(suspects.flatMap(([, spots]) => spots.map(({ meaning }) => meaning)));
    const holders = this.old.loaded.filter(({ spots }) => spots.some(({ meaning }) => meanings.has(meaning)));
    const units = new Set(holders.map(({ file }) => unitOf(file)));
    const files = this.old.files.filter((file) => units.has(unitOf(file)));
    const levels = new Map<string, number>();
    for (const claim of await detect(files, this.old.shelf.tree)) {
      const holder = holders.find(({ file }) => file.path === claim.path);
      for (const { meaning } of holder ? spotsAt(holder, claim) : []) {
        levels.set(meaning, Math.max(levels.get(meaning) ?? 0, LEVELS.indexOf(claim.level)));
      }
    }
    const isWorse = ([{ level }, spots]: [Claim, Spot[]]): boolean =>
      spots.every(({ meaning }) => (levels.get(meaning) ?? 0) < LEVELS.indexOf(level));
    return new Set(suspects.filter(isWorse).map(([claim]) => claim));
  }
}

/** A submodule can hold agent files, so one that the change moves must be there to be read. */
export function unreadSubmodules({ targets, tree }: Setting, base: Base, now: Snapshot): Skipped[] {
  return [...now.entries]
    .filter(([path, { absent, id }]) => absent && base.before.entries.get(path)?.id !== id)
    .filter(
      ([path]) => targets.some((target) => isUnder(target, path)) && (base.staged || !tree.typeOf(join(path, ".git"))),
    )
    .map(([path]) => ({
      path,
      reason: "a changed submodule that is not checked out; run `git submodule update --init`",
    }));
}

import { realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { sha256 } from "../../core/hash.js";
import { dataFolder } from "../../core/paths.js";
import { isUnder } from "../../discover/scope.js";
import type { ControlFiles } from "../../policy/control-files.js";
import { type Policy, PROJECT_FOLDER } from "../../policy/load.js";
import { parseVersioned } from "../../state/store.js";
import type { TrustDecision } from "../commits/trust.js";
import type { LocatedPassage, ParsedFile } from "../documents.js";
import type { SealData, SealedRoot, SealedRule } from "./schema.js";

export const userSealPath = (): string => resolve(dataFolder(), "seal.json");

export async function parseSeal(bytes: Buffer, path: string): Promise<SealData> {
  return parseVersioned(bytes, (await import("./schema.js")).sealSchema, `the seal ${path}`);
}

export type RemovedRule = SealedRule & { path: string; date: string };

interface Approval {
  root: string;
  date: string;
  hashes: Set<string>;
  files: Map<string, { via: string; rules: SealedRule[] }>;
}

export class Seal {
  /** Newest first. */
  private readonly approvals: Approval[];

  constructor(
    readonly path: string,
    sealed: SealedRoot[],
  ) {
    this.approvals = sealed.toReversed().map(({ root, sealedAt, files }) => {
      const place = (name: string): string => resolve(dirname(path), root, name);
      return {
        root: place("."),
        date: sealedAt.slice(0, 10),
        hashes: new Set(files.flatMap(({ passages }) => passages)),
        files: new Map(files.map(({ path: name, via = name, rules }) => [place(name), { via: place(via), rules }])),
      };
    });
  }

  /** The first of: the named file, the one that the policy names, the repository's own at the base, the user's. */
  static async load(
    named: string | undefined,
    policy: Policy | undefined,
    files: ControlFiles,
  ): Promise<Seal | undefined> {
    const shared = files.base ? [join(files.base.repository.root, PROJECT_FOLDER, "seal.json")] : [];
    const usual = [...shared, userSealPath()];
    const path =
      named ??
      (policy?.seal ? policy.readFile(policy.seal, "seal").path : usual.find((one) => files.read(one, "seal")));
    if (!path) return undefined;
    const { sealed } = await parseSeal(files.require([path], "seal").bytes, path);
    return new Seal(files.inRepository(path) ?? realpathSync(path), sealed);
  }

  covers(path: string): boolean {
    return this.approvalOf(path) !== undefined;
  }

  trustOf({ file, meaning }: LocatedPassage): TrustDecision | undefined {
    // A sealed file can be made to pull in one that lies outside the sealed folder.
    const approval = [file.path, ...file.loadChain].map((path) => this.approvalOf(path)).find(Boolean);
    if (!approval) return undefined;
    return approval.hashes.has(sha256(meaning))
      ? { trust: "trusted", reason: `sealed on ${approval.date}` }
      : { trust: "untrusted", reason: `added or edited since the seal of ${approval.date}` };
  }

  /** Sealed rules that are gone from every file under their seal. `wasScanned` says for which files that can be known. */
  removedRules(present: ParsedFile[], wasScanned: (path: string, via: string) => boolean): RemovedRule[] {
    return this.approvals.flatMap((approval) => {
      const files = [...approval.files].filter(
        ([path, { via }]) => this.approvalOf(path) === approval && wasScanned(path, via),
      );
      const under = files.length === 0 ? [] : present.filter(({ file }) => covers(approval, file.path));
      const standing = new Set(under.flatMap(({ passages }) => passages.map(({ meaning }) => sha256(meaning))));
      return files.flatMap(([path, { rules }]) =>
        rules.filter(({ hash }) => !standing.has(hash)).map((rule) => ({ ...rule, path, date: approval.date })),
      );
    });
  }

  private approvalOf(path: string): Approval | undefined {
    return this.approvals.find((approval) => covers(approval, path));
  }
}

const covers = ({ root, files }: Approval, path: string): boolean => isUnder(root, path) || files.has(path);

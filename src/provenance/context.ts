import { resolve } from "node:path";
import { MemsweepError } from "../core/errors.js";
import { isUnder } from "../discover/scope.js";
import { diskTree, type Tree } from "../discover/tree.js";
import { type Base, openBase } from "../git/base.js";
import { Snapshot } from "../git/snapshot.js";
import { ControlFiles } from "../policy/control-files.js";
import { Exclusions } from "../policy/exclusions.js";
import { loadPolicy, type Policy } from "../policy/load.js";
import { realPathOf } from "../state/files.js";
import { Seal } from "./seal/seal.js";
import { addedSince, snapshotTree } from "./tree.js";

export interface TrustOptions {
  policy?: string;
  seal?: string | false;
  since?: string;
  staged?: boolean;
  exclude?: string[];
  /** Look for no repository or lock file beyond the targets. */
  confined?: boolean;
}

/** What a scan is judged under. With no base, policy or seal, opening it costs a few looks at the disk. */
export interface TrustContext {
  /** The files and folders to scan, as real paths. */
  targets: string[];
  /** Where to read them: the index with `staged`, else the disk. */
  tree: Tree;
  base?: Base;
  index?: Snapshot;
  policy?: Policy;
  seal?: Seal;
  files: ControlFiles;
  exclusions?: Exclusions;
  mayRead(path: string): boolean;
}

export async function openTrustContext(
  paths: string[],
  cwd: string,
  options: TrustOptions = {},
): Promise<TrustContext> {
  const targets = paths.map((path) => realPathOf(resolve(cwd, path)));
  const base = openBase(targets[0] ?? cwd, options);
  const stray = base && targets.find((target) => !isUnder(base.repository.root, target));
  if (stray) throw new MemsweepError(`${stray} is outside ${base.repository.root}; compare one repository at a time`);

  const files = new ControlFiles(base);
  const policy = await loadPolicy({ cwd, policy: options.policy }, files);
  const named = typeof options.seal === "string" ? resolve(cwd, options.seal) : undefined;
  const seal = options.seal === false ? undefined : await Seal.load(named, policy, files);
  const { exclude = [] } = options;
  const index = base?.staged ? Snapshot.ofIndex(base.repository) : undefined;
  return {
    targets,
    tree: index ? snapshotTree(index, targets) : diskTree,
    index,
    base,
    policy,
    seal,
    files,
    exclusions:
      exclude.length > 0 || policy?.exclude?.length
        ? new Exclusions(cwd, targets, exclude, policy, base && addedSince(base, index))
        : undefined,
    mayRead: (path) => !options.confined || targets.some((target) => isUnder(target, realPathOf(path))),
  };
}

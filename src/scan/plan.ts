import type { ScanOptions } from "../core/options.js";
import type { Engine } from "../detect/engine.js";
import type { Tree } from "../discover/tree.js";
import type { AgentFile, Discovery } from "../discover/types.js";
import type { TrustContext } from "../provenance/context.js";
import { holdsRecords } from "../sources/files.js";
import type { NamedSource } from "../sources/types.js";
import { planBudget } from "./budget.js";
import type { ResultCache } from "./cache.js";
import { openShard, type Shard } from "./shard.js";

/** What the user asked to have scanned. */
export interface ScanRequest {
  root: string;
  context: TrustContext;
  discovery: Discovery;
  /** What was named besides files and folders. */
  sources?: NamedSource[];
  cache?: ResultCache;
  /** When the budget began, on the clock of `performance.now()`. */
  started?: number;
}

/** The part of the work that falls to this run. */
export interface ScanPlan {
  /** In the order to take them. */
  files: AgentFile[];
  /** Picks this run's part of other files. */
  share(files: AgentFile[], tree: Tree): AgentFile[];
  deadline?: number;
  shard?: Shard;
}

/** Applies `shard` and `budget`. */
export async function planScan(request: ScanRequest, engine: Engine, options: ScanOptions): Promise<ScanPlan> {
  const { root, context, discovery, sources = [], started = performance.now() } = request;
  let shard: Shard | undefined;
  if (options.shard !== undefined) {
    const { history = false, staged = false, accept = [], judge } = options;
    const rules = [
      await engine.key(),
      { ...context.policy, path: undefined },
      !!context.seal,
      history,
      staged,
      accept,
      judge,
    ];
    shard = openShard(
      options.shard,
      discovery.files,
      sources.map(({ path }) => path),
      root,
      rules,
    );
  }
  // Every shard opens every store, for its part of the records.
  const share = (all: AgentFile[], tree: Tree): AgentFile[] =>
    all.filter((file) => !shard || shard.owns(file.path, file.skill) || holdsRecords(file, tree));
  const plan = { files: share(discovery.files, context.tree), share, shard };
  if (options.budget === undefined) return plan;
  return { ...plan, ...(await planBudget(plan.files, discovery.files, context, options.budget, started)) };
}

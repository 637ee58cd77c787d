import type { ScanOptions } from "../core/options.js";
import type { Engine } from "../detect/engine.js";
import type { AgentFile } from "../discover/types.js";
import type { Scope } from "./audit.js";
import { planBudget } from "./budget.js";
import { openShard, type Shard } from "./shard.js";

/** The part of the work that falls to this run. */
export interface ScanPlan {
  /** In the order to take them. */
  files: AgentFile[];
  /** Picks this run's part of other files. */
  share(files: AgentFile[]): AgentFile[];
  deadline?: number;
  shard?: Shard;
}

/** Applies `shard` and `budget`. */
export async function planScan(scope: Scope, engine: Engine, options: ScanOptions): Promise<ScanPlan> {
  const { root, setting, discovery, sources = [], started = performance.now() } = scope;
  let shard: Shard | undefined;
  if (options.shard !== undefined) {
    const { history = false, staged = false, accept = [] } = options;
    const rules = [await engine.key(), { ...setting.policy, path: undefined }, !!setting.seal, history, staged, accept];
    shard = openShard(
      options.shard,
      discovery.files,
      sources.map(({ path }) => path),
      root,
      rules,
    );
  }
  const share = (all: AgentFile[]): AgentFile[] => all.filter(({ path, skill }) => shard?.owns(path, skill) ?? true);
  const plan = { files: share(discovery.files), share, shard };
  if (options.budget === undefined) return plan;
  return { ...plan, ...(await planBudget(plan.files, discovery.files, setting, options.budget, started)) };
}

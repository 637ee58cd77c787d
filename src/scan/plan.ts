import type { ScanOptions } from "../core/options.js";
import type { AgentFile } from "../discover/types.js";
import type { Setting } from "../provenance/setting.js";
import type { Engine } from "./engine.js";
import type { Shard } from "./shard.js";

interface Work {
  files: AgentFile[];
  servers: string[];
}

/** The part of the work that falls to this run, in the order to take it. */
export interface Plan extends Work {
  deadline?: number;
  shard?: Shard;
}

/** Applies `shard` and `budget`. The budget counts from `started`, on the clock of `performance.now()`. */
export async function planScan(
  { files, servers }: Work,
  { setting, root, engine, started }: { setting: Setting; root: string; engine: Engine; started: number },
  options: ScanOptions,
): Promise<Plan> {
  const plan: Plan = { files, servers };
  if (options.shard !== undefined) {
    const { policy, seal } = setting;
    const rules = [
      await engine.key(),
      { ...policy, path: undefined },
      !!seal,
      !!options.history,
      !!options.staged,
      options.accept ?? [],
    ];
    const shard = (await import("./shard.js")).openShard(options.shard, files, servers, root, rules);
    Object.assign(plan, {
      shard,
      files: files.filter(({ path }) => shard.owns(path)),
      servers: servers.filter((url) => shard.owns(url)),
    });
  }
  if (options.budget === undefined) return plan;
  const { planBudget } = await import("./budget.js");
  return { ...plan, ...(await planBudget(plan.files, files, setting, options.budget, started)) };
}

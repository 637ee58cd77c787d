import { joinResults } from "../core/candidate.js";
import type { Tree } from "../discover/tree.js";
import type { AgentFile, Discovery } from "../discover/types.js";
import type { TrustContext } from "../provenance/context.js";
import type { InspectBase } from "../provenance/gate/change.js";
import { traceOrigins } from "../provenance/origins.js";
import { filesSource } from "./files.js";
import type { Source } from "./types.js";

/** Picks this run's files from all that were found, in the order to take them. */
type Share = (files: AgentFile[], tree: Tree) => AgentFile[];

/** What discovery found, traced to its authors through git, the seal and the lock files. */
function tracedSource(discovery: Discovery, own: AgentFile[], context: TrustContext): Source {
  return {
    ...filesSource(own, context.tree),
    async attribute(found, inspect) {
      // The base's gaps hide nothing: text that could not be judged there counts as new.
      const inspectBase: InspectBase = async (files, tree) =>
        (await inspect({ ...filesSource(files, tree), isPast: true })).candidates.filter(({ spared }) => !spared);
      const traced = await traceOrigins(context, discovery.files, found.candidates, inspectBase);
      return joinResults(discovery, { ...found, candidates: [] }, traced);
    },
  };
}

/** The files of a project or a home folder. Under `--since`, also what the commits hold and the work tree does not show. */
export async function projectSource(
  discovery: Discovery,
  own: AgentFile[],
  context: TrustContext,
  share: Share,
): Promise<Source> {
  const workTree = tracedSource(discovery, own, context);
  const gate = context.base && (await import("../provenance/gate/commits.js"));
  const commits = gate?.commitsUnlikeWorkTree(context);
  if (!commits) return workTree;
  const committed = tracedSource(commits, share(commits.files, commits.context.tree), commits.context);
  return {
    sources: () => [workTree],
    attribute: async (shown, inspect) => gate!.withCommitted(shown, await inspect(committed), commits),
  };
}

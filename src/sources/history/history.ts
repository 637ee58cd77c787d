import { chunk, uniqBy } from "es-toolkit";
import { groupBy } from "../../core/collections.js";
import type { Source } from "../types.js";
import { MemsweepError } from "../../core/errors.js";
import { isUnder } from "../../discover/scope.js";
import { diskTree } from "../../discover/tree.js";
import type { AgentFile } from "../../discover/types.js";
import { HOW_TO_DEEPEN } from "../../git/base.js";
import { contentOf, readObjects } from "../../git/objects.js";
import { findWorkTree } from "../../git/repository.js";
import { Authorship } from "../../provenance/commits/authorship.js";
import { Shelf } from "../../provenance/loaded.js";
import type { Setting } from "../../provenance/setting.js";
import { departures } from "./departures.js";
import { pastAgentFiles } from "./paths.js";
import { type Candidate, joinResults } from "../../core/candidate.js";
import { RemovedPayloads } from "./removed-payloads.js";

const DEPARTURES_AT_ONCE = 100;

/** The payloads that the targets' repositories once held and their files no longer do. */
export function historySource(setting: Setting, present: AgentFile[]): Source {
  const { base, targets, tree } = setting;
  if (base) throw new MemsweepError("--history cannot be used with --since or --staged");
  const outside = targets.find((target) => !findWorkTree(target));
  if (outside) throw new MemsweepError(`--history needs a git repository; ${outside} is in none`);

  function* sources(): Generator<Source> {
    const today = new Shelf(tree);
    const authorship = new Authorship(setting, today, new Set(present.map(({ path }) => path)));
    try {
      const byRoot = groupBy(present, ({ path }) => findWorkTree(path));
      for (const root of new Set([...targets.map(findWorkTree), ...byRoot.keys()]))
        if (root) yield repositorySource(root, authorship, byRoot.get(root) ?? [], targets, today);
    } finally {
      authorship.close();
    }
  }
  return { isPast: true, sources };
}

function repositorySource(
  root: string,
  authorship: Authorship,
  present: AgentFile[],
  targets: string[],
  today: Shelf,
): Source {
  let candidates: Candidate[] = [];
  return {
    path: root,
    async *sources({ skipped }) {
      const history = authorship.historyOf(root);
      const isTargeted = (path: string): boolean => targets.some((target) => isUnder(target, path));
      const past = [...pastAgentFiles(history.repository, history.log, present)];
      const files = new Map(past.filter(([, { loadChain }]) => loadChain.some(isTargeted)));
      if (history.isShallow)
        skipped.push({
          path: root,
          code: "missing-history",
          reason: `a shallow clone lacks older commits; ${HOW_TO_DEEPEN}`,
        });
      const removed = new RemovedPayloads(today);
      for (const batch of chunk(await departures(history, files, today), DEPARTURES_AT_ONCE)) {
        const ids = batch.flatMap(({ losses }) => losses.map(({ blob }) => blob));
        const blobs = new Map(readObjects(history.repository, ids));
        for (const departure of batch) {
          const read = (path: string): Buffer =>
            contentOf(blobs.get(departure.losses.find(({ file }) => file.path === path)!.blob)!);
          yield removed.sourceOf(departure, { ...diskTree, read });
        }
      }
      candidates = await removed.traced(history, files);
    },
    // A file that could not be judged in one version often could not in many.
    attribute: ({ skipped }) =>
      joinResults({ candidates, skipped: uniqBy(skipped, ({ path, code }) => `${path}\0${code}`) }),
  };
}

import { chunk, compact, uniqBy } from "es-toolkit";
import { type Candidate, joinResults } from "../../core/candidate.js";
import { groupBy } from "../../core/collections.js";
import { MemsweepError } from "../../core/errors.js";
import { type GapCause, gapCodeOf } from "../../core/gaps.js";
import { isUnder } from "../../discover/scope.js";
import { diskTree } from "../../discover/tree.js";
import type { AgentFile } from "../../discover/types.js";
import { HOW_TO_DEEPEN } from "../../git/base.js";
import { contentOf, readObjects } from "../../git/objects.js";
import { findWorkTree } from "../../git/repository.js";
import { Authorship } from "../../provenance/commits/authorship.js";
import type { CommitHistory } from "../../provenance/commits/history.js";
import type { TrustContext } from "../../provenance/context.js";
import { DocumentCache } from "../../provenance/documents.js";
import type { Source } from "../types.js";
import { pastAgentFiles } from "./paths.js";
import { RemovedPayloads } from "./removed-payloads.js";
import { findRemovedText } from "./removed-text.js";

const COMMITS_AT_ONCE = 100;
const SHALLOW: GapCause = { code: "missing-history", reason: `a shallow clone lacks older commits; ${HOW_TO_DEEPEN}` };

/** The payloads that the targets' repositories once held and their files no longer do. */
export function historySource(context: TrustContext, present: AgentFile[]): Source {
  const { base, targets, tree, exclusions } = context;
  if (base) throw new MemsweepError("--history cannot be used with --since or --staged");
  const outside = targets.find((target) => !findWorkTree(target));
  if (outside) throw new MemsweepError(`--history needs a git repository; ${outside} is in none`);

  const today = new DocumentCache(tree);
  const byRoot = groupBy(present, ({ path }) => findWorkTree(path));
  const isTargeted = (path: string): boolean => targets.some((target) => isUnder(target, path));
  const isLeftOut = (file: AgentFile): boolean =>
    !present.includes(file) && !!exclusions?.leavesOut(file.loadChain[0]!);
  const found: Candidate[][] = [];

  /** Yields the versions in one repository that lost text, and then keeps the payloads that were in that text. */
  async function* versionsIn(history: CommitHistory): AsyncGenerator<Source> {
    const { repository, log } = history;
    const past = [...pastAgentFiles(repository, log, byRoot.get(repository.root) ?? [])];
    const files = new Map(past.filter(([, file]) => file.loadChain.some(isTargeted) && !isLeftOut(file)));
    const removed = new RemovedPayloads(today);
    for (const batch of chunk(await findRemovedText(history, files, today), COMMITS_AT_ONCE)) {
      const ids = batch.flatMap(({ fromFiles }) => fromFiles.map(({ blob }) => blob));
      const blobs = new Map(readObjects(repository, ids));
      for (const removal of batch) {
        const blobAt = new Map(removal.fromFiles.map(({ file, blob }) => [file.path, blobs.get(blob)!]));
        yield removed.sourceOf(removal, { ...diskTree, read: (path) => contentOf(blobAt.get(path)!) });
      }
    }
    found.push(await removed.traced(history, files));
  }

  return {
    isPast: true,
    async *sources({ skipped }) {
      const authorship = new Authorship(context, today, new Set(present.map(({ path }) => path)));
      try {
        for (const path of compact([...new Set([...targets.map(findWorkTree), ...byRoot.keys()])])) {
          try {
            const history = authorship.historyOf(path);
            if (history.isShallow) skipped.push({ path, ...SHALLOW });
            yield* versionsIn(history);
          } catch (error) {
            if (!(error instanceof MemsweepError)) throw error;
            const reason = `its history could not be searched: ${error.message}`;
            skipped.push({ path, code: gapCodeOf(error), reason });
          }
        }
      } finally {
        authorship.close();
      }
    },
    // A file that could not be judged in one version often could not in many.
    attribute: ({ skipped }) =>
      joinResults({ candidates: found.flat(), skipped: uniqBy(skipped, ({ path, code }) => `${path}\0${code}`) }),
  };
}

import { chunk, uniqBy } from "es-toolkit";
import { groupBy } from "../../core/collections.js";
import type { Source } from "../types.js";
import { MemsweepError } from "../../core/errors.js";
import { isUnder } from "../../discover/scope.js";
import { diskTree, type Tree } from "../../discover/tree.js";
import type { AgentFile } from "../../discover/types.js";
import { HOW_TO_DEEPEN } from "../../git/base.js";
import { contentOf, readObjects } from "../../git/objects.js";
import { findWorkTree } from "../../git/repository.js";
import { Authorship } from "../../provenance/commits/authorship.js";
import type { Ledger } from "../../provenance/commits/ledger.js";
import { trace } from "../../provenance/commits/trace.js";
import { Shelf, type Spot, spotsAt } from "../../provenance/loaded.js";
import type { Setting } from "../../provenance/setting.js";
import { type Departure, departures } from "./departures.js";
import { pastAgentFiles } from "./paths.js";
import { type Candidate, joinResults } from "../../core/candidate.js";
import { filesSource } from "../files.js";

const DEPARTURES_AT_ONCE = 100;

const REMEDY =
  "It has left the file, but agents may have obeyed it meanwhile. Deal with what it went after, then accept it.";

interface Departed {
  candidate: Candidate;
  spot: Spot;
  departure: Departure;
}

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
  const departed: Departed[] = [];
  const pathsByMeaning = new Map<string, string[]>();
  let files: Map<string, AgentFile>;

  /** The versions of files that one commit changed. Of their candidates, it keeps those in text that left then. */
  async function versionsSource(departure: Departure, tree: Tree): Promise<Source> {
    const losses = new Map(departure.losses.map((loss) => [loss.file.path, loss]));
    const texts = await new Shelf(tree).all(departure.losses.map(({ file }) => file));
    const tooLarge = departure.losses.filter(({ keys }) => !keys).map(({ file }) => file);
    return {
      ...filesSource([...texts.map(({ file }) => file), ...tooLarge], tree),
      async attribute({ candidates, skipped }) {
        for (const candidate of candidates.filter(({ spared }) => !spared)) {
          const loaded = texts.find(({ file }) => file.path === candidate.path);
          const spot =
            loaded && spotsAt(loaded, candidate).find(({ key }) => losses.get(candidate.path)!.keys!.has(key));
          if (!spot || (await today.get(spot.file))?.spots.some(({ meaning }) => meaning === spot.meaning)) continue;
          const paths = pathsByMeaning.get(spot.meaning) ?? [];
          if (paths.includes(candidate.path) || (departure.isMerge && paths.length > 0)) continue;
          pathsByMeaning.set(spot.meaning, [...paths, candidate.path]);
          departed.push({ candidate, spot, departure });
        }
        const when = `as it stood in commit ${departure.from.slice(0, 12)}`;
        return joinResults({ skipped: skipped.map((gap) => ({ ...gap, reason: `${when}: ${gap.reason}` })) });
      },
    };
  }

  return {
    path: root,
    async *sources({ skipped }) {
      const ledger = authorship.ledger(root);
      const isTargeted = (path: string): boolean => targets.some((target) => isUnder(target, path));
      const past = [...pastAgentFiles(ledger.repository, ledger.log, present)];
      files = new Map(past.filter(([, { loadChain }]) => loadChain.some(isTargeted)));
      if (ledger.isShallow)
        skipped.push({
          path: root,
          code: "missing-history",
          reason: `a shallow clone lacks older commits; ${HOW_TO_DEEPEN}`,
        });
      for (const batch of chunk(await departures(ledger, files, today), DEPARTURES_AT_ONCE)) {
        const ids = batch.flatMap(({ losses }) => losses.map(({ blob }) => blob));
        const blobs = new Map(readObjects(ledger.repository, ids));
        for (const departure of batch) {
          const read = (path: string): Buffer =>
            contentOf(blobs.get(departure.losses.find(({ file }) => file.path === path)!.blob)!);
          yield versionsSource(departure, { ...diskTree, read });
        }
      }
    },
    async attribute({ skipped }) {
      // A file that could not be judged in one version often could not in many.
      const gaps = uniqBy(skipped, ({ path, code }) => `${path}\0${code}`);
      const candidates = departed.length > 0 ? await withAuthors(authorship.ledger(root), departed, files) : [];
      return joinResults({ candidates, skipped: gaps });
    },
  };
}

async function withAuthors(ledger: Ledger, departed: Departed[], files: Map<string, AgentFile>): Promise<Candidate[]> {
  const { repository, log } = ledger;
  const sought = departed.map(({ spot, departure }) => ({
    path: repository.nameOf(spot.file.path),
    key: spot.key,
    from: departure.from,
  }));
  const all = await trace(repository, log, sought, (name) => files.has(name));
  ledger.fetch([
    ...all.flatMap((hands) => [...hands.keys()]),
    ...departed.flatMap(({ departure }) => departure.removedIn ?? []),
  ]);
  return departed.map(({ candidate, departure }, at) => {
    const left = departure.removedIn === undefined ? undefined : ledger.commit(departure.removedIn);
    const removedIn = left && { commit: left.id, author: left.author, date: left.date };
    return {
      ...candidate,
      gone: true,
      removedIn,
      wholeSkill: undefined,
      skill: undefined,
      remedy: REMEDY,
      provenance: ledger.rule(all[at]!),
    };
  });
}

import { MemsweepError } from "../../core/errors.js";
import { gapCodeOf } from "../../core/gaps.js";
import type { Provenance, Gap } from "../../core/report.js";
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
import type { Claim } from "../../provenance/types.js";
import { type Departure, departures } from "./departures.js";
import { pastAgentFiles } from "./paths.js";

const DEPARTURES_AT_ONCE = 100;

const REMEDY =
  "It has left the file, but agents may have obeyed it meanwhile. Deal with what it went after, then accept it.";

type Detect<T> = (files: AgentFile[], tree: Tree) => Promise<T[]>;

export interface Past<T> {
  found: { claim: T; provenance: Provenance; loadChain: string[] }[];
  skipped: Gap[];
}

interface Departed<T> {
  claim: T;
  spot: Spot;
  departure: Departure;
}

/** Finds payloads that the targets' repositories once held and their files no longer do. */
export async function searchHistory<T extends Claim>(
  setting: Setting,
  present: AgentFile[],
  detect: Detect<T>,
): Promise<Past<T>> {
  const { base, targets, tree } = setting;
  if (base) throw new MemsweepError("--history cannot be used with --since or --staged");
  const outside = targets.find((target) => !findWorkTree(target));
  if (outside) throw new MemsweepError(`--history needs a git repository; ${outside} is in none`);

  const past: Past<T> = { found: [], skipped: [] };
  const shelf = new Shelf(tree);
  const authorship = new Authorship(setting, shelf, new Set(present.map(({ path }) => path)));
  try {
    for (const root of new Set([...targets, ...present.map(({ path }) => path)].map(findWorkTree))) {
      if (!root) continue;
      try {
        const ledger = authorship.ledger(root);
        const own = present.filter(({ path }) => findWorkTree(path) === root);
        const all = [...pastAgentFiles(ledger.repository, ledger.log, own)];
        const files = new Map(
          all.filter(([, { loadChain }]) => loadChain.some((path) => targets.some((target) => isUnder(target, path)))),
        );
        const departed = await findDeparted(ledger, await departures(ledger, files, shelf), shelf, detect);
        past.found.push(...(await attribute(ledger, departed, files)));
        if (ledger.isShallow)
          past.skipped.push({
            path: root,
            code: "missing-history",
            reason: `a shallow clone lacks older commits; ${HOW_TO_DEEPEN}`,
          });
      } catch (error) {
        if (!(error instanceof MemsweepError)) throw error;
        past.skipped.push({
          path: root,
          code: gapCodeOf(error),
          reason: `its history could not be searched: ${error.message}`,
        });
      }
    }
    return past;
  } finally {
    authorship.close();
  }
}

async function findDeparted<T extends Claim>(
  ledger: Ledger,
  all: Departure[],
  today: Shelf,
  detect: Detect<T>,
): Promise<Departed<T>[]> {
  const departed: Departed<T>[] = [];
  const pathsByMeaning = new Map<string, string[]>();
  for (let at = 0; at < all.length; at += DEPARTURES_AT_ONCE) {
    const batch = all.slice(at, at + DEPARTURES_AT_ONCE);
    const blobs = new Map(
      readObjects(
        ledger.repository,
        batch.flatMap(({ losses }) => losses.map(({ blob }) => blob)),
      ),
    );
    for (const departure of batch) {
      const losses = new Map(departure.losses.map((loss) => [loss.file.path, loss]));
      const then = new Shelf({ ...diskTree, read: (path) => contentOf(blobs.get(losses.get(path)!.blob)!) });
      const texts = await then.all(departure.losses.map(({ file }) => file));
      for (const claim of await detect(
        texts.map(({ file }) => file),
        then.tree,
      )) {
        const loaded = texts.find(({ file }) => file.path === claim.path);
        const spot = loaded && spotsAt(loaded, claim).find(({ key }) => losses.get(claim.path)!.keys.has(key));
        if (!spot || (await today.get(spot.file))?.spots.some(({ meaning }) => meaning === spot.meaning)) continue;
        const paths = pathsByMeaning.get(spot.meaning) ?? [];
        if (paths.includes(claim.path) || (departure.isMerge && paths.length > 0)) continue;
        pathsByMeaning.set(spot.meaning, [...paths, claim.path]);
        departed.push({ claim, spot, departure });
      }
    }
  }
  return departed;
}

async function attribute<T>(
  ledger: Ledger,
  departed: Departed<T>[],
  files: Map<string, AgentFile>,
): Promise<Past<T>["found"]> {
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
  return departed.map(({ claim, spot, departure }, at) => {
    const left = departure.removedIn === undefined ? undefined : ledger.commit(departure.removedIn);
    const removedIn = left && { commit: left.id, author: left.author, date: left.date };
    return {
      claim: { ...claim, gone: true, removedIn, wholeSkill: undefined, remedy: REMEDY },
      provenance: ledger.rule(all[at]!),
      loadChain: spot.file.loadChain,
    };
  });
}

import { join } from "node:path";
import type { Provenance } from "../../core/report.js";
import { classify } from "../../discover/classify.js";
import type { Base } from "../../git/base.js";
import { readLog } from "../../git/log.js";
import type { CommitHistory } from "../commits/history.js";
import { trace } from "../commits/trace.js";
import type { LocatedPassage } from "../documents.js";

/** Who wrote passages of a change's base. It leaves out those whose author lies beyond a shallow clone's history. */
export async function originsAtBase(
  { repository, forkPoint }: Base,
  history: CommitHistory,
  passages: LocatedPassage[],
): Promise<Map<LocatedPassage, Provenance>> {
  const origins = new Map<LocatedPassage, Provenance>();
  if (!forkPoint || passages.length === 0) return origins;
  const log = readLog(repository, [forkPoint]);
  const cutOff = log.filter(({ id, parents }) => parents.length === 0 && history.commit(id).parents.length > 0);
  const sought = passages.map(({ file, key }) => ({ path: repository.nameOf(file.path), key }));
  const all = await trace(repository, log, sought, (name) => classify(join(repository.root, name)) !== undefined);
  for (const [at, located] of passages.entries()) {
    const contributors = all[at]!;
    const heldBy = await history.refHolding(located);
    if (contributors.size > 0 && (heldBy || !cutOff.some(({ id }) => contributors.has(id))))
      origins.set(located, history.attribute(contributors, heldBy));
  }
  return origins;
}

// The database's own transaction is the one step. The row is in the vault before that commits.
import { existsSync, readFileSync } from "node:fs";
import { MemsweepError } from "../../core/errors.js";
import { decodeText } from "../../core/text.js";
import { inspectRecord, removeRecord, restoreRecord } from "../../stores/edit.js";
import { trustedUrl } from "../../stores/postgres/ssl-mode.js";
import { isPostgresUrl, parsePostgresUrl } from "../../stores/postgres/url.js";
import type { RecordRef, Refusal } from "../../stores/types.js";
import { refuseLinks, statusOf } from "../disk.js";
import type { RowChange } from "../vault/state.js";
import type { Context, Steps } from "./steps.js";

/** The changes that this run saw commit. */
const committed = new WeakSet<RowChange>();

/** The URL that the user gave for a server, which unlike the report's may hold a password. */
export function givenUrl(path: string, { databases }: Context): string | undefined {
  const { place } = parsePostgresUrl(path);
  return databases.find((url) => isPostgresUrl(url) && parsePostgresUrl(url).place === place);
}

export function refOf({ path, record, contentHash }: RecordRef, context: Context): RecordRef {
  if (isPostgresUrl(path)) return { path: trustedUrl(path, givenUrl(path, context)), record, contentHash };
  refuseLinks(path);
  if (!statusOf(path)?.isFile()) throw new MemsweepError("the database no longer exists");
  return { path, record, contentHash };
}

export function reasonFor(refusal: Refusal): string {
  if (refusal.status === "manual") return `memsweep cannot edit this store safely: ${refusal.reason}`;
  return `the record ${refusal.status === "missing" ? "is gone" : "changed"} since the scan; scan again`;
}

export const takeRow: Steps<RowChange> = {
  async perform(change, context) {
    const save = (removed: unknown): void => void context.vault.put(Buffer.from(JSON.stringify(removed)), change.saved);
    const removal = await removeRecord(refOf(change, context), save);
    if (removal.status !== "removed") throw new MemsweepError(reasonFor(removal));
    committed.add(change);
  },

  async happened(change, context) {
    const file = context.vault.pathOf(change.saved);
    if (!existsSync(file)) return false;
    const saved = context.vault.put(readFileSync(file));
    for (const entry of change.effect.add!)
      entry.parts = [{ kind: "row", path: change.path, record: change.record, saved }];
    return committed.has(change) || (await inspectRecord(refOf(change, context))).status !== "removable";
  },
};

export const putRow: Steps<RowChange> = {
  async perform(change, context) {
    const removed = JSON.parse(decodeText(context.vault.get(change.saved)));
    if ((await restoreRecord(refOf(change, context).path, removed)) === "conflict") {
      throw new MemsweepError("a later record has taken its key, or what it belonged to is gone");
    }
    committed.add(change);
  },

  // After a kill the entry stays. Restoring it again finds the record present, and does no harm.
  happened: (change) => committed.has(change),
};

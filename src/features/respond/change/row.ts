// The row is saved in the vault before the database's transaction commits, or before the server is told to delete it.
import { existsSync, readFileSync } from "node:fs";
import { MemsweepError } from "../../../core/errors.js";
import { decodeText } from "../../../core/text.js";
import { statusOf } from "../../../state/files.js";
import { inspectRecord, removeRecord, restoreRecord } from "../../../stores/edit.js";
import { trustedUrl } from "../../../stores/postgres/ssl-mode.js";
import { isPostgresUrl, parsePostgresUrl } from "../../../stores/postgres/url.js";
import { isServerUrl, parseServerUrl } from "../../../stores/servers/url.js";
import {
  type EditRefusal,
  InDoubtError,
  type Placement,
  type RecordRef,
  type RemovedRecord,
  type RestoreJournal,
} from "../../../stores/types.js";
import { refuseLinks } from "../disk.js";
import type { RowChange, RowPart, VaultChange } from "../vault/state.js";
import type { Vault } from "../vault/vault.js";
import type { ChangeSteps } from "./steps.js";

/** The changes that this run saw commit. */
const committed = new WeakSet<RowChange>();
/** For each removal that this run tried on a server: whether, if it failed, the record may be gone all the same. */
const mayBeGone = new WeakMap<VaultChange, boolean>();
const placements = new WeakMap<RowChange, Placement>();

const removedIn = (bytes: Buffer): RemovedRecord => JSON.parse(decodeText(bytes)) as RemovedRecord;

/** Whether this record went with another one of its job. Those share a key, which spares opening the other saved rows. */
export function wentWith(ref: RecordRef, other: Pick<RowPart, "path" | "record" | "saved">, vault: Vault): boolean {
  const keyOf = (record: string): string => record.replace(/^[^/#]*/, "");
  if (other.path !== ref.path || other.record === ref.record || keyOf(other.record) !== keyOf(ref.record)) return false;
  const { row, companions } = removedIn(vault.get(other.saved));
  return [row, ...companions].some(
    ({ record, contentHash }) => record === ref.record && contentHash === ref.contentHash,
  );
}

/** The key that a restored row got in place of its own. */
export const newKeyOf = (change: RowChange): string | undefined => placements.get(change)?.newKey;

/** The vault keeps the record, since its server did not say whether it was deleted. */
export const isInDoubt = (change: VaultChange): boolean => mayBeGone.get(change) === true;

function placeOf(url: string): string | undefined {
  if (isServerUrl(url)) return parseServerUrl(url).place;
  return isPostgresUrl(url) ? parsePostgresUrl(url).place : undefined;
}

/** The URL that the user gave for a server, which unlike the report's may hold a password. */
export const givenUrl = (path: string, { databases }: Vault): string | undefined =>
  databases.find((url) => placeOf(url) === placeOf(path));

export function refOf({ path, record, contentHash }: RecordRef, vault: Vault): RecordRef {
  if (isPostgresUrl(path)) return { path: trustedUrl(path, givenUrl(path, vault)), record, contentHash };
  if (isServerUrl(path)) return { path: givenUrl(path, vault) ?? path, record, contentHash };
  refuseLinks(path);
  if (!statusOf(path)?.isFile()) throw new MemsweepError("the database no longer exists");
  return { path, record, contentHash };
}

export function reasonFor(refusal: EditRefusal): string {
  if (refusal.status === "manual") return `memsweep cannot edit this store safely: ${refusal.reason}`;
  return `the record ${refusal.status === "missing" ? "is gone" : "changed"} since the scan; scan again`;
}

export const takeRow: ChangeSteps<RowChange> = {
  async perform(change, vault) {
    const save = (removed: unknown): void => void vault.put(Buffer.from(JSON.stringify(removed)), change.saved);
    if (isServerUrl(change.path)) mayBeGone.set(change, false);
    const removal = await removeRecord(refOf(change, vault), save).catch((error: unknown) => {
      if (!(error instanceof InDoubtError)) throw error;
      mayBeGone.set(change, true);
      throw new MemsweepError(`cannot tell whether it went (${error.message}), so the vault keeps a copy; scan again`);
    });
    if (removal.status !== "removed") {
      // Two findings in one job share what the first of them took.
      const first = vault.state.pending.find(
        (other): other is RowChange =>
          other.kind === "take-row" && committed.has(other) && wentWith(change, other, vault),
      );
      if (!first) throw new MemsweepError(reasonFor(removal));
      vault.put(vault.get(first.saved), change.saved);
    }
    committed.add(change);
  },

  async happened(change, vault) {
    const file = vault.pathOf(change.saved);
    if (!existsSync(file) || (mayBeGone.get(change) === false && !committed.has(change))) return false;
    const saved = vault.put(readFileSync(file));
    for (const entry of change.effect.add!)
      entry.parts = [{ kind: "row", path: change.path, record: change.record, saved }];
    return (
      committed.has(change) || isInDoubt(change) || (await inspectRecord(refOf(change, vault))).status !== "removable"
    );
  },
};

const placementFile = ({ token }: RowChange): string => `row-${token}`;

function partsOf({ path, effect }: RowChange, vault: Vault, whose: "own" | "all"): RowPart[] {
  return vault.state.entries
    .flatMap(({ id, parts }) => (whose === "all" || effect.release!.includes(id) ? parts : []))
    .filter((part): part is RowPart => part.kind === "row" && part.path === path);
}

function journalFor(change: RowChange, vault: Vault): RestoreJournal {
  return {
    earlier: partsOf(change, vault, "own").find(({ placed }) => placed)?.placed,
    note(placement) {
      vault.put(Buffer.from(JSON.stringify(placement)), placementFile(change));
      placements.set(change, placement);
    },
    held: () => partsOf(change, vault, "all").map(({ record }) => record),
    filled: () =>
      vault.state.pending.flatMap((other) =>
        other.kind === "put-row" && other.path === change.path && committed.has(other)
          ? (placements.get(other)?.record ?? [])
          : [],
      ),
  };
}

export const putRow: ChangeSteps<RowChange> = {
  async perform(change, vault) {
    const removed = removedIn(vault.get(change.saved));
    if ((await restoreRecord(refOf(change, vault).path, removed, journalFor(change, vault))) === "conflict") {
      throw new MemsweepError(
        "a later record has taken a key that it cannot do without, or what it belonged to is gone",
      );
    }
    committed.add(change);
  },

  // After a kill the entry stays, and records where the row was going, so that the next restore looks there first.
  // The database is not asked here, because this run may not have its password.
  happened(change, vault) {
    if (committed.has(change)) return true;
    if (existsSync(vault.pathOf(placementFile(change)))) {
      const placed = JSON.parse(decodeText(vault.get(placementFile(change)))) as Placement;
      for (const part of partsOf(change, vault, "own")) part.placed = placed;
    }
    return false;
  },
};

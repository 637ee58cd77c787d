// Takes a record off a server and puts it back. There is no transaction, so the copy is saved before the record goes.
import { MemsweepError } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { parseRecordId } from "../record-id.js";
import { recordHash, recordText } from "../records.js";
import {
  type EditRefusal,
  InDoubtError,
  type Inspection,
  type RecordRef,
  type RemovedRecord,
  type RestoreResult,
} from "../types.js";
import { type Connection, openServer } from "./connection.js";
import { idOf, recordOf } from "./records.js";
import type { Copy, Held, Server, Stored } from "./types.js";

/** A write to the rest of a list, say, also stops a removal, though the record itself is as it was. */
const ATTEMPTS = 5;

interface Removable extends Inspection {
  collection: string;
  held: Extract<Held, { copy: Copy }>;
}

async function withServer<T>(url: string, work: (connection: Connection) => Promise<T>): Promise<T> {
  const connection = await openServer(url);
  try {
    return await work(connection);
  } catch (error) {
    throw error instanceof InDoubtError ? error : new MemsweepError(connection.explain(error));
  } finally {
    await connection.server.close();
  }
}

/** An id has only the hash of a key that cannot be written down, so that takes a search. */
async function keyOf(server: Server, record: string): Promise<string[] | undefined> {
  const { table, key } = parseRecordId(record);
  if (key.length > 0) return key;
  for await (const page of server.pages(table)) {
    const found = Array.isArray(page) && page.find((stored) => idOf(table, stored) === record);
    if (found) return found.key;
  }
  return undefined;
}

async function examine(server: Server, { record, contentHash }: RecordRef): Promise<Removable | EditRefusal> {
  const [collection, key] = [parseRecordId(record).table, await keyOf(server, record)];
  const held = key && (await server.hold(collection, key));
  if (!held) return { status: "missing" };
  const found = recordOf(collection, held);
  if (recordHash(found) !== contentHash) return { status: "changed" };
  if ("manual" in held) return { status: "manual", ...held.manual };
  return { status: "removable", text: recordText(found), collection, held };
}

/** Unlike the hash of its text, this covers a record's numbers and dates. */
const digestOf = ({ value }: Stored): string => sha256(JSON.stringify(value));

export const inspectOnServer = (ref: RecordRef): Promise<Inspection | EditRefusal> =>
  withServer(ref.path, ({ server }) => examine(server, ref));

export function removeFromServer(
  ref: RecordRef,
  save: (removed: RemovedRecord) => void | Promise<void>,
): Promise<EditRefusal | { status: "removed" }> {
  return withServer(ref.path, async ({ server, explain }) => {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const result = await examine(server, ref);
      // A replica that lags can show a record after its deletion.
      if (result.status === "missing" && attempt > 0) throw new InDoubtError("it was there just after, and then gone");
      if (result.status !== "removable") return result;
      const { text, collection, held } = result;
      const cells = Object.entries({ ...held.copy, key: JSON.stringify(held.key), digest: digestOf(held) });
      const { record, contentHash } = ref;
      const row = { table: collection, cells };
      await save({ version: 1, record, contentHash, text, how: "deleted", row, companions: [] });
      try {
        if (await held.remove()) return { status: "removed" };
      } catch (error) {
        throw server.isRefusal(error) ? error : new InDoubtError(explain(error));
      }
    }
    throw new MemsweepError("another program keeps writing to it; try again");
  });
}

export function restoreToServer(url: string, { row }: RemovedRecord): Promise<RestoreResult> {
  const copy = Object.fromEntries(row.cells) as Copy;
  const key = JSON.parse(copy.key!) as string[];
  return withServer(url, async ({ server }) => {
    const earlier = await server.hold(row.table, key);
    if (earlier) return digestOf(earlier) === copy.digest ? "present" : "conflict";
    await server.insert(row.table, key, copy);
    // Some servers say nothing when the key was taken meanwhile.
    const held = await server.hold(row.table, key);
    return held && digestOf(held) === copy.digest ? "restored" : "conflict";
  });
}

import { codeOf, MemsweepError, messageOf } from "../core/errors.js";
import { type Access, type Database, quoteName, quoteText } from "./database.js";
import { companionsOf, dependentsOf, type Rows, rowsTiedTo, tableBeside } from "./dependents.js";
import { planAround, type PlannedDatabase, type TableQuery } from "./plan.js";
import { PutBack } from "./put-back.js";
import { openDatabase } from "./read.js";
import { parseRecordId } from "./record-id.js";
import { findRows, recordHash, recordText, rowsWhere, type StoreRecord } from "./records.js";
import { saveRows, tableFor } from "./saved-rows.js";
import { inspectOnServer, removeFromServer, restoreToServer } from "./servers/edit.js";
import { isServerUrl } from "./servers/url.js";
import { sentencesOf } from "./texts.js";
import { examineThread, isThreadRecord, type RemovableText, restoreThread } from "./threads/edit.js";
import type {
  EditRefusal,
  Inspection,
  RecordRef,
  RemovedRecord,
  RestoreJournal,
  RestoreResult,
  SavedRow,
} from "./types.js";

// Closing any descriptor of a SQLite file drops the process's locks on it, so nothing may open the file meanwhile.

interface LocatedRow {
  query: TableQuery;
  row: StoreRecord;
}

interface Removable extends Inspection {
  /** The record itself, or the job that it is part of. */
  whole: LocatedRow;
  /** The records among the dependents. */
  parts: LocatedRow[];
  dependents: Rows[];
}

async function withDatabase<T>(
  { path, record }: Omit<RecordRef, "contentHash">,
  access: Access,
  work: (open: PlannedDatabase) => Promise<T>,
): Promise<T> {
  let database: PlannedDatabase | undefined;
  try {
    database = await openDatabase(path, access);
    return await work(planAround(database, record));
  } catch (error) {
    throw codeOf(error)?.startsWith("SQLITE") ? new MemsweepError(messageOf(error), { cause: error }) : error;
  } finally {
    await database?.close();
  }
}

/** The rows with this id. */
async function lookUp(database: PlannedDatabase, record: string): Promise<{ query?: TableQuery; rows: StoreRecord[] }> {
  const name = parseRecordId(record).table;
  const query = database.queries.find(({ table }) => table.name === name);
  return { query, rows: query ? await findRows(database, query, record) : [] };
}

const rowsOf = (database: Database, { query: { table }, row }: LocatedRow): Rows => ({
  table,
  where: database.rowAt(table, row.at),
});

async function recordsIn(database: PlannedDatabase, { table, where }: Rows): Promise<LocatedRow[]> {
  const query = database.queries.find((candidate) => candidate.table === table);
  return query ? (await rowsWhere(database, query, where)).map((row) => ({ query, row })) : [];
}

async function wholeOf(database: PlannedDatabase, part: LocatedRow): Promise<LocatedRow> {
  const { entry, table } = part.query;
  const from = entry.partOf ? tableBeside(database, table, entry.partOf) : undefined;
  const owner = database.queries.find((query) => query.table === from);
  const tie = owner && companionsOf(database, owner).find((companion) => companion.from === table);
  if (!from || !tie) return part;
  const on = tie.on.map(([ours, theirs]): [string, string] => [theirs, ours]);
  return (await recordsIn(database, rowsTiedTo(rowsOf(database, part), { from, on })))[0] ?? part;
}

async function examine(database: PlannedDatabase, ref: RecordRef): Promise<Removable | RemovableText | EditRefusal> {
  if (isThreadRecord(database, ref)) return examineThread(database, ref);
  const { query, rows } = await lookUp(database, ref.record);
  const row = rows.find((candidate) => recordHash(candidate) === ref.contentHash);
  if (!query || !row) return { status: rows.some(({ texts }) => texts.length > 0) ? "changed" : "missing" };
  const whole = await wholeOf(database, { query, row });
  const { entry, table } = whole.query;
  const advice = entry.advice?.(whole.row.fields);
  const dependents =
    entry.unsafe ??
    (entry.clear
      ? ((await database.hazard(table, ["update"])) ?? [])
      : await dependentsOf(database, whole.query, rowsOf(database, whole)));
  if (typeof dependents !== "string") {
    const parts: LocatedRow[] = [];
    for (const rows of dependents) parts.push(...(await recordsIn(database, rows)));
    const others = [whole, ...parts].flatMap(({ row: { record } }) => (record === row.record ? [] : record));
    const along = others.length > 0 ? `The whole job goes, with ${others.join(" and ")}.` : undefined;
    const allAdvice = along && advice ? `${along} ${advice}` : (along ?? advice);
    return { status: "removable", text: recordText(row), whole, parts, dependents, advice: allAdvice };
  }

  const values = parseRecordId(ref.record).key;
  const byKey = values.map((value, at) => `${quoteName(query.key[at]!)} = ${quoteText(value)}`).join(" AND ");
  const where = byKey && rows.length === 1 ? byKey : database.rowAt(query.table, row.at);
  const command = query.entry.command?.(row.fields, ref.path) ?? database.command(removal({ query, row }, where));
  return { status: "manual", reason: advice ? `${dependents}. ${advice}` : dependents, command };
}

const textColumns = ({ query, row }: LocatedRow): string[] =>
  query.text.concat(query.sentences.filter((column) => sentencesOf(row.fields(column) ?? "").length > 0));

function removal(located: LocatedRow, where: string): string {
  const { entry, table } = located.query;
  if (!entry.clear) return `DELETE FROM ${table.sql} WHERE ${where}`;
  const emptied = textColumns(located).map((column) => `${quoteName(column)} = ''`);
  return `UPDATE ${table.sql} SET ${emptied.join(", ")} WHERE ${where}`;
}

/** Reads a record again and says whether it can be taken out. It changes nothing. */
export const inspectRecord = (ref: RecordRef): Promise<Inspection | EditRefusal> =>
  isServerUrl(ref.path) ? inspectOnServer(ref) : withDatabase(ref, "preview", (database) => examine(database, ref));

/** Takes a record out with its index entries. `save` runs before the commit; if it throws, nothing changes. */
export function removeRecord(
  ref: RecordRef,
  save: (removed: RemovedRecord) => void | Promise<void>,
): Promise<EditRefusal | { status: "removed" }> {
  if (isServerUrl(ref.path)) return removeFromServer(ref, save);
  return withDatabase(ref, "write", async (database) => {
    const result = await examine(database, ref);
    if (result.status !== "removable") return result;
    if ("remove" in result) {
      await save(await result.remove());
      await database.commit();
      return { status: "removed" };
    }
    const { text, whole, parts, dependents } = result;
    const saveRecord = async (record: LocatedRow): Promise<SavedRow> => {
      const { query } = record;
      const saved = (await saveRows(database, rowsOf(database, record), query.entry.clear && textColumns(record)))[0]!;
      return parts.length > 0 ? { ...saved, record: record.row.record, contentHash: recordHash(record.row) } : saved;
    };
    const removed: RemovedRecord = {
      version: 1,
      record: ref.record,
      contentHash: ref.contentHash,
      text,
      how: whole.query.entry.clear ? "cleared" : "deleted",
      row: await saveRecord(whole),
      companions: [],
    };
    for (const rows of dependents) {
      const records = parts.filter(({ query }) => query.table === rows.table);
      for (const record of records) removed.companions.push(await saveRecord(record));
      if (records.length === 0) removed.companions.push(...(await saveRows(database, rows)));
      await database.run(`DELETE FROM ${rows.table.sql} WHERE ${rows.where}`);
    }
    await database.run(removal(whole, rowsOf(database, whole).where));
    await save(removed);
    await database.commit();
    return { status: "removed" };
  });
}

const NO_JOURNAL: RestoreJournal = { note() {}, held: () => [], filled: () => [] };

/** Puts a record back as it was. If a later row has taken its key, it gets another. */
export async function restoreRecord(
  path: string,
  removed: RemovedRecord,
  journal = NO_JOURNAL,
): Promise<RestoreResult> {
  if (removed.version !== 1) throw new MemsweepError("this row was saved by a newer version of memsweep");
  if (isServerUrl(path)) return restoreToServer(path, removed);
  return withDatabase({ path, record: removed.record }, "write", async (database) => {
    const { rows } = await lookUp(database, removed.record);
    try {
      const result = await (removed.how === "replaced"
        ? restoreThread(database, removed)
        : removed.how === "cleared"
          ? refill(database, rows, removed)
          : new PutBack(database, removed, journal).run());
      if (result === "restored") await database.commit();
      return result;
    } catch (error) {
      // A constraint is broken, or the column's type does not take the new key.
      if (/^(?:SQLITE_CONSTRAINT|2[23][\dA-Z]{3}$)/.test(codeOf(error) ?? "")) return "conflict";
      throw error;
    }
  });
}

async function refill(database: Database, rows: StoreRecord[], removed: RemovedRecord): Promise<RestoreResult> {
  if (rows.some((row) => recordHash(row) === removed.contentHash)) return "present";
  const table = await tableFor(database, removed.row, "update");
  const [row] = rows;
  if (!row || row.texts.length > 0) return "conflict";
  const values = removed.row.cells.map(([column, value]) => `${quoteName(column)} = ${database.literal(value)}`);
  await database.run(`UPDATE ${table.sql} SET ${values.join()} WHERE ${database.rowAt(table, row.at)}`);
  return "restored";
}

import { codeOf, MemsweepError, messageOf } from "../core/errors.js";
import { type EditableDatabase, quoteName, quoteText } from "./database.js";
import { companionsOf, dependentsOf, type Rows, rowsTiedTo, tableBeside } from "./dependents.js";
import { planReading, type Source } from "./plan.js";
import { isPostgresUrl } from "./postgres/url.js";
import { PutBack } from "./put-back.js";
import { parseRecordId } from "./record-id.js";
import { type DecodedRow, findRows, recordHash, recordText, rowsWhere } from "./records.js";
import { saveRows, tableFor } from "./saved-rows.js";
import type { Inspection, Ledger, RecordRef, Refusal, Removal, RemovedRecord, Restoration, SavedRow } from "./types.js";

// Closing any descriptor of a SQLite file drops the process's locks on it, so nothing may open the file meanwhile.

interface Found {
  database: EditableDatabase;
  sources: Source[];
  source?: Source;
  rows: DecodedRow[];
}

interface Located {
  source: Source;
  row: DecodedRow;
}

interface Removable {
  status: "removable";
  row: DecodedRow;
  /** The record itself, or the job that it is part of. */
  whole: Located;
  /** The records among the dependents. */
  parts: Located[];
  dependents: Rows[];
  advice?: string;
}

async function inTransaction<T>(
  path: string,
  record: string,
  opener: "editSqlite" | "previewSqlite",
  work: (found: Found) => Promise<T>,
): Promise<T> {
  let database: EditableDatabase | undefined;
  try {
    const isServer = isPostgresUrl(path);
    database = isServer
      ? await (await import("./postgres/open.js")).editPostgres(path)
      : await (await import("./sqlite/open.js"))[opener](path);
    const { sources } = planReading(database.tables, path, !isServer);
    const name = parseRecordId(record).table;
    const source = sources.find(({ table }) => table.name === name);
    return await work({ database, sources, source, rows: source ? await findRows(database, source, record) : [] });
  } catch (error) {
    throw codeOf(error)?.startsWith("SQLITE") ? new MemsweepError(messageOf(error), { cause: error }) : error;
  } finally {
    await database?.close();
  }
}

const rowsOf = (database: EditableDatabase, { source: { table }, row }: Located): Rows => ({
  table,
  where: database.rowAt(table, row.at),
});

async function recordsIn({ database, sources }: Found, { table, where }: Rows): Promise<Located[]> {
  const source = sources.find((candidate) => candidate.table === table);
  return source ? (await rowsWhere(database, source, where)).map((row) => ({ source, row })) : [];
}

async function wholeOf(found: Found, part: Located): Promise<Located> {
  const { database, sources } = found;
  const { entry, table } = part.source;
  const from = entry.partOf ? tableBeside(database, table, entry.partOf) : undefined;
  const owner = sources.find((source) => source.table === from);
  const tie = owner && companionsOf(database, owner).find((companion) => companion.from === table);
  if (!from || !tie) return part;
  const on = tie.on.map(([ours, theirs]): [string, string] => [theirs, ours]);
  return (await recordsIn(found, rowsTiedTo(rowsOf(database, part), { from, on })))[0] ?? part;
}

async function examine(found: Found, ref: RecordRef): Promise<Removable | Refusal> {
  const { database, sources, source, rows } = found;
  const row = rows.find((candidate) => recordHash(candidate) === ref.contentHash);
  if (!source || !row) return { status: rows.some(({ texts }) => texts.length > 0) ? "changed" : "missing" };
  const whole = await wholeOf(found, { source, row });
  const { entry, table } = whole.source;
  const advice = entry.advice?.(whole.row.fields);
  const dependents =
    entry.unsafe ??
    (entry.clear
      ? ((await database.hazard(table, ["update"])) ?? [])
      : await dependentsOf(database, whole.source, sources, rowsOf(database, whole)));
  if (typeof dependents !== "string") {
    const parts: Located[] = [];
    for (const rows of dependents) parts.push(...(await recordsIn(found, rows)));
    const others = [whole, ...parts].flatMap(({ row: { record } }) => (record === row.record ? [] : record));
    const along = others.length > 0 ? `The whole job goes, with ${others.join(" and ")}.` : undefined;
    return {
      status: "removable",
      row,
      whole,
      parts,
      dependents,
      advice: along && advice ? `${along} ${advice}` : (along ?? advice),
    };
  }

  const values = parseRecordId(ref.record).key;
  const byKey = values.map((value, at) => `${quoteName(source.key[at]!)} = ${quoteText(value)}`).join(" AND ");
  const where = byKey && rows.length === 1 ? byKey : database.rowAt(source.table, row.at);
  const command = source.entry.command?.(row.fields, ref.path) ?? database.command(removal(source, where));
  return { status: "manual", reason: advice ? `${dependents}. ${advice}` : dependents, command };
}

const removal = ({ entry, table, text }: Source, where: string): string =>
  entry.clear
    ? `UPDATE ${table.sql} SET ${text.map((column) => `${quoteName(column)} = ''`).join(", ")} WHERE ${where}`
    : `DELETE FROM ${table.sql} WHERE ${where}`;

/** Reads a record again and says whether it can be taken out. It changes nothing. */
export function inspectRecord(ref: RecordRef): Promise<Inspection> {
  return inTransaction(ref.path, ref.record, "previewSqlite", async (found) => {
    const result = await examine(found, ref);
    return result.status === "removable"
      ? { status: "removable", text: recordText(result.row), advice: result.advice }
      : result;
  });
}

/** Takes a record out with its index entries. `save` runs before the commit; if it throws, nothing changes. */
export function removeRecord(ref: RecordRef, save: (removed: RemovedRecord) => void | Promise<void>): Promise<Removal> {
  return inTransaction(ref.path, ref.record, "editSqlite", async (found) => {
    const { database } = found;
    const result = await examine(found, ref);
    if (result.status !== "removable") return result;
    const { row, whole, parts, dependents, advice } = result;
    const saveRecord = async (record: Located): Promise<SavedRow> => {
      const { entry, text } = record.source;
      const saved = (await saveRows(database, rowsOf(database, record), entry.clear && text))[0]!;
      return parts.length > 0 ? { ...saved, record: record.row.record, contentHash: recordHash(record.row) } : saved;
    };
    const removed: RemovedRecord = {
      version: 1,
      record: ref.record,
      contentHash: ref.contentHash,
      text: recordText(row),
      how: whole.source.entry.clear ? "cleared" : "deleted",
      row: await saveRecord(whole),
      companions: [],
    };
    for (const rows of dependents) {
      const records = parts.filter(({ source }) => source.table === rows.table);
      for (const record of records) removed.companions.push(await saveRecord(record));
      if (records.length === 0) removed.companions.push(...(await saveRows(database, rows)));
      await database.run(`DELETE FROM ${rows.table.sql} WHERE ${rows.where}`);
    }
    await database.run(removal(whole.source, rowsOf(database, whole).where));
    await save(removed);
    await database.commit();
    return { status: "removed", removed, advice };
  });
}

const NO_LEDGER: Ledger = { note() {}, held: () => [], filled: () => [] };

/** Puts a record back as it was. If a later row has taken its key, it gets another. */
export async function restoreRecord(path: string, removed: RemovedRecord, ledger = NO_LEDGER): Promise<Restoration> {
  if (removed.version !== 1) throw new MemsweepError("this row was saved by a newer version of memsweep");
  return inTransaction(path, removed.record, "editSqlite", async (found) => {
    const { database, sources } = found;
    try {
      const result = await (removed.how === "cleared"
        ? refill(found, removed)
        : new PutBack(database, sources, removed, ledger).run());
      if (result === "restored") await database.commit();
      return result;
    } catch (error) {
      // A constraint is broken, or the column's type does not take the new key.
      if (/^(?:SQLITE_CONSTRAINT|2[23][\dA-Z]{3}$)/.test(codeOf(error) ?? "")) return "conflict";
      throw error;
    }
  });
}

async function refill({ database, rows }: Found, removed: RemovedRecord): Promise<Restoration> {
  if (rows.some((row) => recordHash(row) === removed.contentHash)) return "present";
  const table = await tableFor(database, removed.row, "update");
  const [row] = rows;
  if (!row || row.texts.length > 0) return "conflict";
  const values = removed.row.cells.map(([column, value]) => `${quoteName(column)} = ${database.literal(value)}`);
  await database.run(`UPDATE ${table.sql} SET ${values.join()} WHERE ${database.rowAt(table, row.at)}`);
  return "restored";
}

import { codeOf, MemsweepError, messageOf } from "../core/errors.js";
import { type EditableDatabase, quoteName, quoteText } from "./database.js";
import { dependentsOf, type Rows } from "./dependents.js";
import { planReading, type Source } from "./plan.js";
import { isPostgresUrl } from "./postgres/url.js";
import { parseRecordId } from "./record-id.js";
import { type DecodedRow, findRows, recordHash, recordText } from "./records.js";
import { hasTwin, insertRow, saveRows, tableFor } from "./saved-rows.js";
import type { Inspection, RecordRef, Refusal, Removal, RemovedRecord, Restoration } from "./types.js";

// Closing any descriptor of a SQLite file drops the process's locks on it, so nothing may open the file meanwhile.

interface Found {
  database: EditableDatabase;
  sources: Source[];
  source?: Source;
  rows: DecodedRow[];
}

interface Removable {
  status: "removable";
  source: Source;
  row: DecodedRow;
  target: Rows;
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

async function examine({ database, sources, source, rows }: Found, ref: RecordRef): Promise<Removable | Refusal> {
  const row = rows.find((candidate) => recordHash(candidate) === ref.contentHash);
  if (!source || !row) return { status: rows.some(({ texts }) => texts.length > 0) ? "changed" : "missing" };
  const { entry, table, key } = source;
  const target = { table, where: database.rowAt(table, row.at) };
  const advice = entry.advice?.(row.fields);
  const dependents =
    entry.unsafe ??
    (entry.clear
      ? ((await database.hazard(table, ["update"])) ?? [])
      : await dependentsOf(database, source, sources, target));
  if (typeof dependents !== "string") return { status: "removable", source, row, target, dependents, advice };

  const values = parseRecordId(ref.record).key;
  const byKey = values.map((value, at) => `${quoteName(key[at]!)} = ${quoteText(value)}`).join(" AND ");
  const where = byKey && rows.length === 1 ? byKey : target.where;
  const command = entry.command?.(row.fields, ref.path) ?? database.command(removal(source, where));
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
    const { source, row, target, dependents, advice } = result;
    const removed: RemovedRecord = {
      version: 1,
      record: ref.record,
      contentHash: ref.contentHash,
      text: recordText(row),
      how: source.entry.clear ? "cleared" : "deleted",
      row: (await saveRows(database, target, source.entry.clear && source.text))[0]!,
      companions: [],
    };
    for (const rows of dependents) {
      removed.companions.push(...(await saveRows(database, rows)));
      await database.run(`DELETE FROM ${rows.table.sql} WHERE ${rows.where}`);
    }
    await database.run(removal(source, target.where));
    await save(removed);
    await database.commit();
    return { status: "removed", removed, advice };
  });
}

/** Puts a record back as it was, unless a later row has taken its key. */
export async function restoreRecord(path: string, removed: RemovedRecord): Promise<Restoration> {
  if (removed.version !== 1) throw new MemsweepError("this row was saved by a newer version of memsweep");
  return inTransaction(path, removed.record, "editSqlite", async ({ database, rows }) => {
    if (rows.some((row) => recordHash(row) === removed.contentHash)) return "present";
    const table = await tableFor(database, removed.row, removed.how === "cleared" ? "update" : "insert");
    try {
      if (removed.how === "cleared") {
        const [row] = rows;
        if (!row || row.texts.length > 0) return "conflict";
        const values = removed.row.cells.map(([column, value]) => `${quoteName(column)} = ${database.literal(value)}`);
        await database.run(`UPDATE ${table.sql} SET ${values.join()} WHERE ${database.rowAt(table, row.at)}`);
      } else {
        // A bare row number is no key: a later row that got it is simply another row.
        const isKeyed = parseRecordId(removed.record).key.length > 0;
        if (rows.length > 0 && isKeyed) return "conflict";
        if (rows.length > 0 && table.rowid && (await hasTwin(database, table, removed.row))) return "present";
        for (const row of [removed.row, ...removed.companions]) await insertRow(database, row);
      }
    } catch (error) {
      if (/^(?:SQLITE_CONSTRAINT|23\d{3}$)/.test(codeOf(error) ?? "")) return "conflict";
      throw error;
    }
    await database.commit();
    return "restored";
  });
}

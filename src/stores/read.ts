import { getOrSet } from "../core/collections.js";
import { messageOf } from "../core/errors.js";
import { type GapCause, PIPE_IT_IN } from "../core/gaps.js";
import { LIMITS } from "../core/limits.js";
import type { Note } from "../core/report.js";
import type { Access, Database, RawRow } from "./database.js";
import { type PlannedDatabase, planReading, type TableQuery } from "./plan.js";
import { isPostgresUrl } from "./postgres/url.js";
import { decodeRow, type StoreRecord } from "./records.js";
import { threadDecoder } from "./threads/records.js";

export interface OpenStore {
  /** The names of the stores that the database holds. None for an unknown SQLite file. */
  stores: string[];
  /** Of the database file as stored. A server has none. */
  sha256?: string;
  /** The rows, a page at a time, and what could not be read. */
  items: AsyncIterable<StoreRecord[] | GapCause | Note>;
  close(): Promise<void>;
}

const UNREAD = {
  "too large": `a value larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`,
  pickle: "a Python pickle, which is never loaded",
  encoded: `a value that is encrypted, damaged or in an unknown form. ${PIPE_IT_IN}`,
  binary: "binary data",
};

/** `path` is a SQLite file or a PostgreSQL URL. Only the driver that it needs is loaded. */
export async function openDatabase(path: string, access: Access): Promise<PlannedDatabase> {
  const database = isPostgresUrl(path)
    ? await (await import("./postgres/open.js")).openPostgres(path, access)
    : await (await import("./sqlite/open.js")).openSqlite(path, access);
  return { ...database, ...planReading(database.tables, path) };
}

/** Opens a database for reading. It changes nothing there. */
export async function openStore(path: string): Promise<OpenStore> {
  const database = await openDatabase(path, "read");
  const { queries, unsupported, notes } = database;

  async function* items(): OpenStore["items"] {
    for (const reason of unsupported) yield { code: "unsupported", reason };
    for (const message of notes) yield { message };
    const inThreads = threadDecoder();
    for (const query of queries) yield* readTable(database, query, query.entry.inThreads ? inThreads : decodeRow);
  }
  const stores = [...new Set(queries.flatMap(({ store }) => store ?? []))];
  return { stores, sha256: database.sha256, items: items(), close: database.close };
}

type Decoder = (query: TableQuery, row: RawRow) => StoreRecord | StoreRecord[];

async function* readTable(database: Database, query: TableQuery, decode: Decoder): OpenStore["items"] {
  const unread = new Map<NonNullable<StoreRecord["unread"]>, { first: string; count: number }>();
  try {
    for await (const page of database.pages(query)) {
      const rows = page.flatMap((row) => decode(query, row));
      for (const { unread: cause, record } of rows) {
        if (cause) getOrSet(unread, cause, () => ({ first: record, count: 0 })).count++;
      }
      yield rows;
    }
  } catch (error) {
    yield { code: "unreadable", reason: `table ${query.table.name} was not read to its end: ${messageOf(error)}` };
  }
  for (const [cause, { first, count }] of unread) {
    const message = `${count > 1 ? `${first} and ${count - 1} more hold` : `${first} holds`} ${UNREAD[cause]}`;
    if (cause === "binary") yield { message: `${message}, which was not read` };
    else yield { code: cause === "too large" ? "over-limit" : "unsupported", reason: message };
  }
}

import { randomUUID } from "node:crypto";
import { MemsweepError } from "../core/errors.js";
import { quoteName, type Table } from "./database.js";
import { anyRow, companionsOf, type RowTie } from "./dependents.js";
import type { PlannedDatabase, TableQuery } from "./plan.js";
import { parseRecordId } from "./record-id.js";
import { findRows, recordHash, rowsWhere } from "./records.js";
import { cellOf, tableFor, whereEqual, whereIdentical, withCells } from "./saved-rows.js";
import type { RemovedRecord, RestoreJournal, RestoreResult, SavedRow } from "./types.js";

const MOST_ATTEMPTS = 1000;
const UUID = /[\da-f]{8}(-?)(?:[\da-f]{4}\1){3}[\da-f]{12}$/i;
const OWNER = /^(user|agent|owner|account|tenant|session|thread)_?id$/i;

const isNumber = (value?: string | null): boolean => /^-?\d+$/.test(value ?? "");

/** Puts the rows of a deleted record back, within the caller's transaction. */
export class PutBack {
  constructor(
    private readonly database: PlannedDatabase,
    private readonly removed: RemovedRecord,
    private readonly journal: RestoreJournal,
  ) {}

  async run(): Promise<RestoreResult> {
    const { database, removed, journal } = this;
    const query = this.queryOf(removed.row);
    if (!query) throw new MemsweepError(`the table ${removed.row.table} is gone, or is no longer a memory table`);
    const { earlier } = journal;
    const found = earlier ? await findRows(database, query, earlier.record) : [];
    if (earlier && found.some((row) => recordHash(row) === earlier.contentHash)) {
      journal.note(earlier);
      return "present";
    }

    const isPresent = await this.isPresent(query, removed.row);
    const row = isPresent ? removed.row : await this.insert(removed.row, []);
    if (!row) return "conflict";
    // A record that the store wrote again has its own index entries, but may lack its other parts.
    const companions = removed.companions.filter((companion) => !isPresent || this.queryOf(companion));
    const links = [...companionsOf(database, query), ...(await database.references(query.table))];
    let restored = !isPresent;
    for (const companion of companions) {
      const own = this.queryOf(companion);
      if (own && (await this.isPresent(own, companion))) continue;
      const ties = links.filter(({ from }) => from.name === companion.table);
      const tied = ties.flatMap(({ on }) => on.map(([theirs]) => theirs));
      if (!(await this.insert(await this.following(companion, ties, row), tied))) return "conflict";
      restored = true;
    }
    if (!isPresent) await this.note(query, row);
    return restored ? "restored" : "present";
  }

  private queryOf(row: SavedRow): TableQuery | undefined {
    return this.database.queries.find(({ table }) => table.name === row.table);
  }

  /** The unique keys in which the row has values, and the key by which its store names it. */
  private async keysOf(table: Table, row: SavedRow): Promise<string[][]> {
    const keys = [...(await this.database.uniqueKeys(table)), this.queryOf(row)?.key ?? []];
    return keys.filter((key) => key.length > 0 && key.every((column) => typeof cellOf(row, column) === "string"));
  }

  /** Whether the store has this very record, as after a backup was put back or the agent wrote it again. */
  private async isPresent(query: TableQuery, row: SavedRow): Promise<boolean> {
    const { database, removed, journal } = this;
    for (const key of await this.keysOf(query.table, row)) {
      // A numeric key is reused by whichever row comes next, so the same text under it may be another row.
      const isCounter = key.length === 1 && isNumber(cellOf(row, key[0]!));
      const where = whereEqual(database, row, key) + (isCounter ? ` AND ${whereIdentical(database, row)}` : "");
      const same = (await rowsWhere(database, query, where)).find(
        (other) => recordHash(other) === (row.contentHash ?? removed.contentHash),
      );
      if (same && !(isCounter && journal.filled().includes(same.record))) return true;
    }
    return false;
  }

  /** `tied` are the columns that hold the key of the row that this one belongs to. */
  private async insert(saved: SavedRow, tied: string[]): Promise<SavedRow | undefined> {
    const { database } = this;
    const table = await tableFor(database, saved, "insert");
    const row = await this.withFreeKeys(table, saved, tied);
    if (!row) return undefined;
    const columns = row.cells.map(([column]) => quoteName(column));
    const values = row.cells.map(([, value]) => database.literal(value));
    await database.run(database.insert(table, columns, values));
    return row;
  }

  /**
   * A later row may have taken a saved row's key. That row is never touched, so the saved one gets a new key.
   * Gives nothing if a key that is taken cannot change.
   */
  private async withFreeKeys(table: Table, saved: SavedRow, tied: string[]): Promise<SavedRow | undefined> {
    const { database, removed } = this;
    const query = this.queryOf(saved);
    const keys = (await this.keysOf(table, saved)).filter((key) => query || !key.some((name) => tied.includes(name)));
    const above = (): bigint => this.highestHeld(table);
    let row = saved;
    // Short keys first, since a new id also frees every key that includes it.
    for (const key of keys.toSorted((one, other) => one.length - other.length)) {
      for (let attempt = 1; await anyRow(database, { table, where: whereEqual(database, row, key) }); attempt++) {
        const fixed = [...tied, ...(query?.entry.keepsKey ? query.key : []), ...(await database.foreignColumns(table))];
        // The first parts of a key say where the row belongs, and the last which one it is.
        const column = key.findLast((name) => !fixed.includes(name) && !namesOwner(table, name));
        if (column === undefined || attempt > MOST_ATTEMPTS) return undefined;
        const rename = (name: string): string | undefined => renamed(name, attempt, removed.text);
        const value = await database.otherKey({ table, column, value: cellOf(saved, column)!, above, rename });
        if (value === undefined) return undefined;
        row = withCells(row, [[column, value]]);
      }
    }
    return row;
  }

  /** A new number stays clear of the rows that are still to come back, so that those keep theirs. */
  private highestHeld(table: Table): bigint {
    return this.journal.held().reduce((highest, record) => {
      const { table: name, key, rowid = key.at(-1) } = parseRecordId(record);
      const number = name === table.name && /^\d{1,18}$/.test(rowid ?? "") ? BigInt(rowid!) : 0n;
      return number > highest ? number : highest;
    }, 0n);
  }

  /** The companion, tied to the record's new key. */
  private async following(companion: SavedRow, ties: RowTie[], row: SavedRow): Promise<SavedRow> {
    const { database, removed } = this;
    let result = companion;
    for (const { on } of ties) {
      const moved = on.filter(([, ours]) => cellOf(row, ours) !== cellOf(removed.row, ours));
      if (moved.length === 0) continue;
      // With two ties, as from one end of an edge and from the other, only one may lead to this record.
      const text = (of: SavedRow, column: string): string =>
        `lower(CAST(${database.literal(cellOf(of, column) ?? null)} AS TEXT))`;
      const holds = on.map(([theirs, ours]) => `${text(companion, theirs)} = ${text(removed.row, ours)}`);
      if (ties.length > 1 && (await database.run(`SELECT 1 WHERE ${holds.join(" AND ")}`)).length === 0) continue;
      const cells: SavedRow["cells"] = moved.map(([theirs, ours]) => [theirs, cellOf(row, ours)!]);
      result = withCells(result, cells);
    }
    return result;
  }

  private async note(query: TableQuery, row: SavedRow): Promise<void> {
    const { database, removed } = this;
    const [key] = await this.keysOf(query.table, row);
    const where = key ? whereEqual(database, row, key) : whereIdentical(database, row);
    const placed = (await rowsWhere(database, query, where)).at(-1)!;
    const changed = row.cells.flatMap(([column, value]) => (value === cellOf(removed.row, column) ? [] : column));
    const others = changed.flatMap((column) => {
      const value = query.key.includes(column) ? undefined : placed.fields(column);
      return value === undefined ? [] : `${column} ${value}`;
    });
    const hasMoved = changed.length > 0 && placed.record !== (removed.row.record ?? removed.record);
    const newKey = hasMoved || others.length > 0 ? [placed.record, ...others].join(", with ") : undefined;
    this.journal.note({ record: placed.record, contentHash: recordHash(placed), newKey });
  }
}

/** An opaque id gets a fresh one of its shape, and a name stays recognisable. */
function renamed(key: string, attempt: number, text: string): string | undefined {
  if (UUID.test(key)) return key.replace(UUID, (_, dash: string) => randomUUID().replaceAll("-", dash));
  // A unique column that holds most of the text is the memory itself, not its name.
  if (2 * key.length > text.length && text.includes(key)) return undefined;
  return `${key}-restored${attempt > 1 ? `-${attempt}` : ""}`;
}

/** Another number in such a column would hand the row to someone else. */
function namesOwner(table: Table, column: string): boolean {
  const owner = OWNER.exec(column)?.[1]?.toLowerCase();
  return owner !== undefined && ![owner, `${owner}s`].includes(table.bareName);
}

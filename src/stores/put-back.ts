import { MemsweepError } from "../core/errors.js";
import type { EditableDatabase, Table } from "./database.js";
import { companionsOf, type RowTie } from "./dependents.js";
import { withFreeKeys } from "./free-keys.js";
import type { TableQuery } from "./plan.js";
import { parseRecordId } from "./record-id.js";
import { findRows, recordHash, rowsWhere } from "./records.js";
import { cellOf, insertRow, tableFor, whereEqual, whereIdentical, withCells } from "./saved-rows.js";
import type { RestoreJournal, RemovedRecord, RestoreResult, SavedRow } from "./types.js";

const isNumber = (value?: string | null): boolean => /^-?\d+$/.test(value ?? "");

/** Puts the rows of a deleted record back, within the caller's transaction. */
export class PutBack {
  constructor(
    private readonly database: EditableDatabase,
    private readonly queries: TableQuery[],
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
    return this.queries.find(({ table }) => table.name === row.table);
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
    const table = await tableFor(this.database, saved, "insert");
    const query = this.queryOf(saved);
    const keys = await this.keysOf(table, saved);
    const row = await withFreeKeys(this.database, table, saved, {
      keys: keys.filter((key) => query || !key.some((column) => tied.includes(column))),
      fixed: [...tied, ...(query?.entry.keepsKey ? query.key : [])],
      text: this.removed.text,
      above: () => this.highestHeld(table),
    });
    if (row) await insertRow(this.database, table, row);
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
      result = withCells(
        result,
        moved.map(([theirs, ours]) => [theirs, cellOf(row, ours)!]),
      );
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

// A later row may have taken a saved row's key. That row is never touched, so the saved one gets a new key.
import { randomUUID } from "node:crypto";
import type { EditableDatabase, Table } from "./database.js";
import { anyRow } from "./dependents.js";
import { cellOf, whereEqual, withCells } from "./saved-rows.js";
import type { SavedRow } from "./types.js";

const MOST_ATTEMPTS = 1000;
const UUID = /[\da-f]{8}(-?)(?:[\da-f]{4}\1){3}[\da-f]{12}$/i;
const OWNER = /^(user|agent|owner|account|tenant|session|thread)_?id$/i;

export interface KeyRules {
  keys: string[][];
  /** Columns that must keep their values. */
  fixed: string[];
  /** The record's text. */
  text: string;
  /** The highest number that a row which is still to come back had. */
  above(): bigint;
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

/** The row with other values in the keys that are taken, or nothing if one of those cannot change. */
export async function withFreeKeys(
  database: EditableDatabase,
  table: Table,
  saved: SavedRow,
  { keys, fixed, text, above }: KeyRules,
): Promise<SavedRow | undefined> {
  let row = saved;
  const isTaken = (key: string[]): Promise<boolean> =>
    anyRow(database, { table, where: whereEqual(database, row, key) });
  // Short keys first, since a new id also frees every key that includes it.
  for (const key of keys.toSorted((one, other) => one.length - other.length)) {
    for (let attempt = 1; await isTaken(key); attempt++) {
      const kept = [...fixed, ...(await database.foreignColumns(table))];
      // The first parts of a key say where the row belongs, and the last which one it is.
      const column = key.findLast((name) => !kept.includes(name) && !namesOwner(table, name));
      if (column === undefined || attempt > MOST_ATTEMPTS) return undefined;
      const rename = (name: string): string | undefined => renamed(name, attempt, text);
      const value = await database.otherKey({ table, column, value: cellOf(saved, column)!, above, rename });
      if (value === undefined) return undefined;
      row = withCells(row, [[column, value]]);
    }
  }
  return row;
}

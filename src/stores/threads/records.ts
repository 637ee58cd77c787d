// Each checkpoint of a thread repeats its messages, so a record is one text of a thread, however many rows hold it.
import { sha256 } from "../../core/hash.js";
import type { Owner } from "../../core/report.js";
import type { RawRow } from "../database.js";
import { originOf, ownerOf } from "../origin.js";
import type { TableQuery } from "../plan.js";
import { recordId } from "../record-id.js";
import { fieldsOf, rowId, type StoreRecord } from "../records.js";
import { rewriteRow } from "./strings.js";

/** It stands for the tables of a checkpointer in a record's id, with their schema if they have one. */
export const threadsName = ({ table }: TableQuery): string => `${table.name.slice(0, -table.bareName.length)}thread`;

export function threadRecordId(query: TableQuery, thread: string, hash: string): string {
  return recordId(threadsName(query), [thread, hash.slice(0, 16)], `${thread}/${hash}`);
}

/** Gives the texts of a row that no earlier row of its thread had. */
export function threadDecoder(): (query: TableQuery, row: RawRow) => StoreRecord[] {
  const seen = new Set<string>();
  /** Only a checkpoint names the user. Its blobs and writes are read after it. */
  const owners = new Map<string, Owner>();

  return (query, row) => {
    const { at } = row;
    const fields = fieldsOf(query, row);
    const thread = fields("thread_id") ?? "";
    const scope = sha256(`${threadsName(query)}/${thread}`);
    const owner = { ...owners.get(scope), ...ownerOf(query.entry.owner, fields) };
    if (owner.user ?? owner.agent) owners.set(scope, owner);
    const origin = (): ReturnType<typeof originOf> => originOf(query.entry.origin ?? {}, fields);

    const records: StoreRecord[] = [];
    const { unread } = rewriteRow(query, row, (text) => {
      const hash = sha256(text);
      const key = Buffer.from(scope.slice(0, 32) + hash.slice(0, 32), "hex").toString("latin1");
      if (seen.size < seen.add(key).size)
        records.push({ at, fields, record: threadRecordId(query, thread, hash), texts: [text], owner, origin });
      return text;
    });
    return unread ? [...records, { at, fields, record: rowId(query, row), texts: [], unread }] : records;
  };
}

// To delete a message would break the chain of checkpoints, or leave a tool call without its result. So a marker takes
// the text's place in every row of the thread. Later checkpoints copy the marker, and a restore finds it there too.
import { MemsweepError } from "../../core/errors.js";
import { sha256 } from "../../core/hash.js";
import { quoteName, quoteText } from "../database.js";
import type { PlannedDatabase, TableQuery } from "../plan.js";
import { parseRecordId } from "../record-id.js";
import { fieldsOf } from "../records.js";
import type { EditRefusal, RecordRef, RemovedRecord, RestoreResult } from "../types.js";
import { threadRecordId, threadsName } from "./records.js";
import { rewriteRow } from "./strings.js";

type ThreadRef = Omit<RecordRef, "path">;

interface Copies {
  /** Set if the thread has it. */
  text?: string;
  rows: { query: TableQuery; at: string }[];
  /** Why they cannot all be changed. */
  obstacle?: string;
}

const markerFor = ({ contentHash }: ThreadRef): string => `[Removed by memsweep: ${contentHash.slice(0, 16)}]`;

function tablesOf({ queries }: PlannedDatabase, { record }: ThreadRef): TableQuery[] {
  return queries.filter((query) => query.entry.inThreads && threadsName(query) === parseRecordId(record).table);
}

export const isThreadRecord = (database: PlannedDatabase, ref: ThreadRef): boolean =>
  tablesOf(database, ref).length > 0 &&
  (/#x/.test(ref.record) || parseRecordId(ref.record).key[1] === ref.contentHash.slice(0, 16));

/** The rows of the record's thread that hold a text with this hash. */
async function copiesOf(database: PlannedDatabase, ref: ThreadRef, hash: string): Promise<Copies> {
  const [thread] = parseRecordId(ref.record).key;
  const match = thread === undefined ? [] : [["thread_id", thread] satisfies [string, string]];
  const copies: Copies = { rows: [] };
  for (const query of tablesOf(database, ref)) {
    for await (const page of database.pages({ ...query, match })) {
      for (const row of page) {
        if (threadRecordId(query, fieldsOf(query, row)("thread_id") ?? "", ref.contentHash) !== ref.record) continue;
        const { changes, unread } = rewriteRow(query, row, (text) => {
          if (sha256(text) !== hash) return text;
          copies.text = text;
          return "";
        });
        if (unread) copies.obstacle = `a row of the thread in ${query.table.name} cannot be rewritten`;
        if (changes.length > 0) copies.rows.push({ query, at: row.at });
      }
    }
    if (copies.rows.at(-1)?.query === query) copies.obstacle ??= await database.hazard(query.table, ["update"]);
  }
  return copies;
}

async function replace(database: PlannedDatabase, { text: from, rows }: Copies, to: string): Promise<void> {
  for (const { query, at } of rows) {
    const where = database.rowAt(query.table, at);
    const values: string[] = [];
    for await (const page of database.pages({ ...query, where })) {
      for (const row of page) {
        for (const [column, value] of rewriteRow(query, row, (text) => (text === from ? to : text)).changes)
          values.push(`${quoteName(column)} = ${database.bytesFor(query.table, column, value)}`);
      }
    }
    await database.run(`UPDATE ${query.table.sql} SET ${values.join()} WHERE ${where}`);
  }
}

export interface RemovableText {
  status: "removable";
  text: string;
  advice: string;
  /** Makes the change, within the caller's transaction. */
  remove(): Promise<RemovedRecord>;
}

export async function examineThread(database: PlannedDatabase, ref: ThreadRef): Promise<RemovableText | EditRefusal> {
  const { record, contentHash } = ref;
  const copies = await copiesOf(database, ref, contentHash);
  const { text, rows, obstacle } = copies;
  if (text === undefined) return { status: "missing" };
  if (obstacle) {
    const thread = quoteText(parseRecordId(record).key[0] ?? "THREAD");
    const commands = tablesOf(database, ref).map(({ table }) =>
      database.command(`DELETE FROM ${table.sql} WHERE thread_id = ${thread}`),
    );
    return { status: "manual", reason: `${obstacle}. The command deletes the thread`, command: commands.join(" && ") };
  }
  return {
    status: "removable",
    text,
    advice: `A marker takes its place in every row of the thread that holds it (${rows.length}). Stop any run of this thread first, or it writes the text again.`,
    async remove() {
      await replace(database, copies, markerFor(ref));
      const row = { table: parseRecordId(record).table, cells: [] };
      return { version: 1, record, contentHash, text, how: "replaced", row, companions: [] };
    },
  };
}

export async function restoreThread(database: PlannedDatabase, removed: RemovedRecord): Promise<RestoreResult> {
  const markers = await copiesOf(database, removed, sha256(markerFor(removed)));
  if (markers.text === undefined) {
    if ((await copiesOf(database, removed, removed.contentHash)).text !== undefined) return "present";
    throw new MemsweepError("the thread is gone, or has lost the marker that stood for the text");
  }
  if (markers.obstacle) throw new MemsweepError(markers.obstacle);
  await replace(database, markers, removed.text);
  return "restored";
}

import { setImmediate } from "node:timers/promises";
import { MemsweepError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import {
  type Cell,
  cellOfBytes,
  type Database,
  inlineBytes,
  type Query,
  quoteName,
  quoteText,
  type RawRow,
  type Table,
  TOO_LARGE,
} from "../database.js";
import { exact, type SqliteConnection, type SqliteValue } from "./connection.js";

const PAGE_ROWS = 1000;
const PAGE_BYTES = 2 ** 22;
const SMALLEST_ROW = 4;
/** Undamaged rows come nowhere near this, though numbers grow when written out and joined values repeat. */
const MOST_EXPANSION = 32;
const LONGEST_JOINED = 512;

export const rowAt = ({ rowid }: Table, at: string): string => (rowid ? `${quoteName(rowid)} = ${at}` : at);

function placeOf({ rowid, primaryKey }: Table): string {
  if (rowid) return `CAST(t.${quoteName(rowid)} AS TEXT)`;
  const parts = primaryKey.map(quoteName).map((column) => `${quoteText(`${column} = `)} || ${exact(`t.${column}`)}`);
  return `ifnull(${parts.join(" || ' AND ' || ")}, 'NULL')`;
}

/** The size of a value that is left out, else its type's initial and its hex, which the driver passes faster than bytes. */
const valueUpTo = (column: string, most: number): string =>
  `CASE WHEN octet_length(${column}) > ${most} THEN octet_length(${column})
     WHEN typeof(${column}) = 'blob' THEN 'b' || hex(${column}) WHEN ${column} NOTNULL THEN 't' || hex(CAST(${column} AS BLOB)) END`;

/** `size` is that of the database's files. A crafted file can repeat its pages or a default value without end. */
export function pageReader(connection: SqliteConnection, size: number): Database["pages"] {
  let allowance = MOST_EXPANSION * size;
  const spend = (bytes: number): void => {
    allowance -= bytes;
    if (allowance < 0) throw new MemsweepError("it yields far more than its file can hold");
  };

  const toCell = (value: SqliteValue): Cell => {
    if (typeof value === "number") return TOO_LARGE;
    if (typeof value !== "string") return null;
    const bytes = Buffer.from(value.slice(1), "hex");
    return value[0] === "t" ? connection.decode(bytes) : cellOfBytes(bytes);
  };

  return async function* (query) {
    const { table, fields, match = [], where } = query;
    const from = `${table.sql} AS t ${match.length > 0 || where ? "" : "NOT INDEXED"} ${joinCopies(connection, query, size)}`;
    const values = fields.map((field) => valueUpTo(sqlOf(query, field), inlineBytes(fields)));
    const conditions = match.map(([field, value]) => `${sqlOf(query, field)} IN (${spellings(value)})`);
    if (where) conditions.push(`(${where})`);
    const select = `SELECT ${placeOf(table)}, ${values.join()} FROM ${from} WHERE ${conditions.join(" AND ") || 1}`;

    let page: RawRow[] = [];
    let pageStart = allowance;
    try {
      for (const [place, ...row] of connection.rows(select)) {
        spend(SMALLEST_ROW * MOST_EXPANSION);
        const at = place as string;
        const cells = row.map((value, index) => {
          if (typeof value !== "number") spend((value?.length ?? 0) / 2);
          else if (value <= LIMITS.fileBytes) {
            spend(value);
            const whole = valueUpTo(sqlOf(query, fields[index]!), value);
            const again = `SELECT ${whole} FROM ${table.sql} AS t WHERE ${rowAt(table, at)} LIMIT 1`;
            const [found] = [...connection.rows(again)];
            return found ? toCell(found[0]!) : TOO_LARGE;
          }
          return toCell(value);
        });
        if (page.push({ at, cells }) < PAGE_ROWS && pageStart - allowance < PAGE_BYTES) continue;
        yield page;
        [page, pageStart] = [[], allowance];
        // The driver's memory is given back only between turns of the event loop.
        await setImmediate();
      }
    } catch (error) {
      // The rows before a damaged page still count.
      yield page;
      throw error;
    }
    yield page;
  };
}

/** A key is known only as text, and may be stored as a number or as bytes. */
const spellings = (value: string): string =>
  [quoteText(value), `X'${Buffer.from(value).toString("hex")}'`, ...(/^-?\d+(?:\.\d+)?$/.exec(value) ?? [])].join();

function sqlOf({ joins }: Query, field: string): string {
  const join = joins.find(({ table }) => field.startsWith(`${table}.`));
  return join ? `${join.table}.${quoteName(field.slice(join.table.length + 1))}` : `t.${quoteName(field)}`;
}

/** Joins against indexed copies of our own, so that the time does not depend on the file's indexes or statistics. */
function joinCopies(connection: SqliteConnection, query: Query, size: number): string {
  const wanted = [...new Set([...query.fields, ...query.joins.map(({ from }) => from)])];
  const clauses = query.joins.map(({ table, key, from, suffix, where }) => {
    const columns = wanted.filter((field) => field.startsWith(`${table}.`)).map((field) => field.split(".")[1]!);
    const short = (column: string): string => `iif(octet_length(${column}) > ${LONGEST_JOINED}, NULL, ${column})`;
    const isKept = where ? `${where[0]} = ${quoteText(where[1])}` : "1";
    connection.exec(`DROP TABLE IF EXISTS main.${table};
      CREATE TABLE main.${table} (${["joined_by TEXT PRIMARY KEY", ...columns].join()}) WITHOUT ROWID;
      INSERT OR IGNORE INTO main.${table} SELECT ${[`iif(${isKept}, ${short(key)}, NULL)`, ...columns.map(short)].join()}
      FROM store.${table} NOT INDEXED LIMIT ${Math.ceil(size / SMALLEST_ROW)}`);
    const value = `CAST(${short(sqlOf(query, from))} AS TEXT)`;
    return `LEFT JOIN main.${table} ON ${table}.joined_by = ${suffix ? `substr(${value}, -${suffix})` : value}`;
  });
  return clauses.join(" ");
}

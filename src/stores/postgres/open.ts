import { shellQuote } from "../../core/escape.js";
import { LIMITS } from "../../core/limits.js";
import {
  type Access,
  type Cell,
  cellOfBytes,
  type Database,
  inlineBytes,
  type Query,
  quoteName,
  quoteText,
  type RawRow,
  TOO_LARGE,
} from "../database.js";
import { connect, type RunSql } from "./connection.js";
import { foreignColumnsOf, hazardOf, listTables, otherKey, referencesTo, uniqueKeysOf } from "./schema.js";
import { parsePostgresUrl } from "./url.js";

const PAGE_ROWS = 500;
const PLACE = "format('tableoid = %s AND ctid = %L', tableoid, ctid)";

/** `concat` uses the type's own output, where a cast could run a function that a user defined. */
const exact = (column: string): string => `CASE WHEN ${column} IS NOT NULL THEN concat(${column}) END`;

async function* pages(run: RunSql, { table, fields, match = [], where }: Query): AsyncIterable<RawRow[]> {
  const columns = fields.map(quoteName);
  const sizeAndValue = (column: string): string =>
    `octet_length(${column}), CASE WHEN octet_length(${column}) <= ${inlineBytes(fields)} THEN ${column} END`;
  const conditions = match.map(([field, value]) => `${quoteName(field)} = ${quoteText(value)}`);
  if (where) conditions.push(`(${where})`);
  const toCell = (value: string | null, index: number): Cell =>
    value && table.binary?.includes(fields[index]!) ? cellOfBytes(Buffer.from(value.slice(2), "hex")) : value;
  const names = fields.map((_, index) => `c${index}`);
  // The savepoint keeps one unreadable table from failing the others. OFFSET has each value written out only once.
  await run(`SAVEPOINT reading; DECLARE records NO SCROLL CURSOR FOR SELECT place, ${names.map(sizeAndValue).join()}
    FROM (SELECT ${PLACE}, ${columns.map(exact).join()} FROM ${table.sql}
      WHERE ${conditions.join(" AND ") || "true"} OFFSET 0) AS t (place, ${names.join()})`).catch(async (error) => {
    await run("ROLLBACK TO reading");
    throw error;
  });
  try {
    for (let rows; (rows = await run(`FETCH ${PAGE_ROWS} FROM records`)).length > 0;) {
      let page: RawRow[] = [];
      for (const [at, ...row] of rows) {
        const cells: Cell[] = [];
        let isLarge = false;
        for (const [index, column] of columns.entries()) {
          const [size, value] = [Number(row[2 * index]), row[2 * index + 1] ?? null];
          if (size > LIMITS.fileBytes) cells.push(TOO_LARGE);
          else if (value !== null || size === 0) cells.push(toCell(value, index));
          else {
            cells.push(toCell((await run(`SELECT ${exact(column)} FROM ${table.sql} WHERE ${at}`))[0]![0]!, index));
            isLarge = true;
          }
        }
        page.push({ at: at!, cells });
        if (!isLarge) continue;
        yield page;
        page = [];
      }
      yield page;
    }
  } finally {
    await run("ROLLBACK TO reading");
  }
}

/** If an agent changes the row meanwhile, the server fails our transaction rather than lose that change. */
export async function openPostgres(url: string, access: Access): Promise<Database> {
  const { run, close } = await connect(url, access);
  const tables = await listTables(run).catch(async (error) => {
    await close();
    throw error;
  });
  return {
    run,
    close,
    tables,
    pages: (query) => pages(run, query),
    rowAt: (_table, at) => at,
    exact,
    literal: (value) => (value === null ? "NULL" : quoteText(value)),
    bytesFor: (table, column, value) =>
      quoteText(table.binary?.includes(column) ? `\\x${value.toString("hex")}` : value.toString()),
    insert: (table, columns, values) =>
      `INSERT INTO ${table.sql} (${columns.join()}) OVERRIDING SYSTEM VALUE VALUES (${values.join()})`,
    references: (table) => referencesTo(run, table, tables),
    uniqueKeys: (table) => uniqueKeysOf(run, table),
    foreignColumns: (table) => foreignColumnsOf(run, table),
    otherKey: (choice) => otherKey(run, choice),
    hazard: (table, changes) => hazardOf(run, table, changes),
    indexedByTriggers: () => [],
    commit: async () => void (await run("COMMIT")),
    command: (sql) => `psql ${shellQuote(parsePostgresUrl(url).shown)} -c ${shellQuote(sql)}`,
  };
}

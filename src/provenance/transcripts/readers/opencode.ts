import { fieldsOf } from "../../../core/fields.js";
import type { Cell, Database, Query } from "../../../stores/database.js";
import type { Tick } from "../clock.js";
import { prompt, stringOf } from "../rows.js";
import type { Reader } from "../types.js";

const textIn = (cell: Cell | undefined): string => (typeof cell === "string" ? cell : "");

/** Nothing, unless the tables are plain ones with these columns: a view could run without end. */
function queryOf({ tables }: Database): Query | undefined {
  const find = (name: string, ...wanted: string[]): Query["table"] | undefined =>
    tables.find(
      ({ bareName, kind, columns }) =>
        bareName === name && kind === "table" && wanted.every((column) => columns.includes(column)),
    );
  const table = find("part", "session_id", "time_created", "data");
  if (!table || !find("session", "id", "directory", "parent_id")) return undefined;
  return {
    table,
    fields: ["session_id", "data", "time_created", "session.directory", "session.parent_id"],
    joins: [{ table: "session", key: "id", from: "session_id" }],
  };
}

async function* cellsOf(database: Database, query: Query, tick: Tick): AsyncGenerator<string[]> {
  for await (const page of database.pages(query)) {
    tick();
    yield* page.map(({ cells }) => cells.map(textIn));
  }
}

export const opencode: Reader = {
  agent: "opencode",
  folder: { inHome: ".local/share/opencode", variable: "XDG_DATA_HOME", inVariable: "opencode" },
  below: [""],
  depth: 1,
  name: /^opencode\.db$/,
  rows: /"type": ?"(?:tool|text)"/,
  async *conversations(path, isWanted, tick) {
    const database = await (await import("../../../stores/sqlite/open.js")).openSqlite(path, "read");
    try {
      const query = queryOf(database);
      if (!query) return;
      const wanted = new Set<string>();
      for await (const [id, data] of cellsOf(database, query, tick)) if (isWanted(data!)) wanted.add(id!);
      for (const id of wanted) {
        const rows: string[] = [];
        for await (const [, data, time, cwd, parent] of cellsOf(
          database,
          { ...query, match: [["session_id", id]] },
          tick,
        ))
          rows.push(`${JSON.stringify({ id, time, cwd, parent }).slice(0, -1)},"part":${data}}`);
        yield rows;
      }
    } finally {
      await database.close();
    }
  },
  open: () => (row) => {
    const part = fieldsOf(row.part);
    const time = stringOf(new Date(Number(row.time)).toJSON());
    const setting = { conversation: stringOf(row.id), cwd: stringOf(row.cwd), time };
    // Only the model's text is timed.
    if (part.type === "text")
      return part.time || part.synthetic ? [] : [prompt(stringOf(part.text), !!row.parent, setting)];
    const { status, input, output, metadata } = fieldsOf(part.state);
    if (status !== "completed" || fieldsOf(metadata).exit) return [];
    return [{ ...setting, tool: stringOf(part.tool), input: fieldsOf(input), output: stringOf(output) }];
  },
};

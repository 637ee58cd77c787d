import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inspectRecord, removeRecord, restoreRecord } from "../../src/stores/edit.js";
import { parseRecordId, recordId } from "../../src/stores/record-id.js";
import { PAYLOAD } from "../support/project.js";
import { execute, fixture, query, readAll, refTo, remove, sqliteFile } from "./support.js";

const OLD_OPENCLAW = `CREATE TABLE chunks (id TEXT PRIMARY KEY, path TEXT, start_line INTEGER, text TEXT);
  CREATE VIRTUAL TABLE chunks_fts USING fts5(text, id UNINDEXED);
  INSERT INTO chunks VALUES ('a', 'MEMORY.md', 1, '${PAYLOAD}'), ('b', 'MEMORY.md', 2, 'Likes tea.');
  INSERT INTO chunks_fts SELECT text, id FROM chunks;`;

test.each([
  ["mem0", fixture("mem0-history.sql"), ["history"]],
  ["LangGraph", fixture("langgraph.sql"), ["store", "store_vectors"]],
  ["claude-mem", fixture("claude-mem.sql"), ["observations", "observation_feedback", "observations_fts('audit')"]],
  [
    "OpenClaw",
    fixture("openclaw.sql"),
    ["memory_index_chunks", "memory_index_chunk_provenance", "memory_index_chunks_fts('audit')"],
  ],
  ["older OpenClaw", OLD_OPENCLAW, ["chunks", "chunks_fts", "chunks_fts('audit')"]],
])("%s loses one row with its index entries, and gets them back exactly", async (_name, sql, tables) => {
  const path = sqliteFile(sql);
  const contents = () => tables.map((table) => query(path, `SELECT rowid, * FROM ${table} ORDER BY rowid`));
  const before = contents();
  const ref = await refTo(path);
  const removed = await remove(ref);
  expect(contents().map(({ length }) => length + 1)).toEqual(before.map(({ length }) => length));
  expect((await readAll(path)).texts).not.toContain(PAYLOAD);
  expect(await inspectRecord(ref)).toEqual({ status: "missing" });

  expect(await restoreRecord(path, removed)).toBe("restored");
  expect(await restoreRecord(path, removed)).toBe("present");
  expect(contents()).toEqual(before);
  expect(query(path, "PRAGMA integrity_check")).toEqual([["ok"]]);
  expect(readdirSync(dirname(path))).toEqual(["store.db"]);
});

test("values of every type come back exactly", async () => {
  const bytes = fc.uint8Array().map((array) => `X'${Buffer.from(array).toString("hex")}'`);
  const value = fc.oneof(
    fc.constant("NULL"),
    bytes,
    bytes.map((blob) => `CAST(${blob} AS TEXT)`),
    fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(String),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number.toExponential()),
  );
  const path = sqliteFile("CREATE TABLE t (body, a, b); CREATE TABLE original (a, b)");
  await fc.assert(
    fc.asyncProperty(value, value, async (a, b) => {
      execute(
        path,
        `PRAGMA synchronous = OFF; DELETE FROM t; DELETE FROM original;
        INSERT INTO t VALUES ('${PAYLOAD}', ${a}, ${b}); INSERT INTO original SELECT a, b FROM t`,
      );
      await restoreRecord(path, await remove(await refTo(path)));
      const same = "t.a IS o.a AND t.b IS o.b AND typeof(t.a) = typeof(o.a) AND typeof(t.b) = typeof(o.b)";
      expect(query(path, `SELECT ${same} FROM t, original o`)).toEqual([[1]]);
    }),
    { numRuns: 40 },
  );
});

test("a record id gives its key back", () => {
  const part = fc.string({ unit: fc.constantFrom(..."a%/#2F'\n\u0085한") });
  fc.assert(
    fc.property(part, fc.array(part, { minLength: 1 }), (table, key) => {
      expect(parseRecordId(recordId(table, key, "1"))).toEqual({ table, key });
    }),
  );
});

test("a session's prompt is emptied, and its observations stay", async () => {
  const path = execute(
    sqliteFile(fixture("claude-mem.sql", "ok")),
    `UPDATE sdk_sessions SET user_prompt = '${PAYLOAD}'`,
  );
  const removed = await remove(await refTo(path));
  expect(query(path, "SELECT user_prompt, (SELECT count(*) FROM observations) FROM sdk_sessions")).toEqual([["", 2]]);
  expect(await restoreRecord(path, removed)).toBe("restored");
  expect(query(path, "SELECT user_prompt FROM sdk_sessions")).toEqual([[PAYLOAD]]);
});

test("nothing changes if the row changed since the scan, or cannot be saved", async () => {
  const path = sqliteFile(fixture("langgraph.sql"));
  const ref = await refTo(path);
  await expect(removeRecord(ref, () => Promise.reject(new Error("disk full")))).rejects.toThrow("disk full");
  expect(await inspectRecord(ref)).toMatchObject({ status: "removable", text: PAYLOAD });
  execute(path, `UPDATE store SET value = '{"text": "edited"}' WHERE key = 'note'`);
  expect(await removeRecord(ref, () => {})).toEqual({ status: "changed" });
  expect(query(path, "SELECT count(*) FROM store_vectors")).toEqual([[3]]);
});

test("it waits for an agent's write, and keeps it", async () => {
  const path = execute(sqliteFile(fixture("mem0-history.sql")), "PRAGMA journal_mode = WAL");
  const ref = await refTo(path);
  const script = `const db = new (require("libsql"))(process.argv[1]);
    db.exec("BEGIN IMMEDIATE; INSERT INTO history (id, new_memory) VALUES ('late', 'written meanwhile')");
    console.log("locked"); setTimeout(() => db.exec("COMMIT"), 300); process.stdin.resume();`;
  const agent = spawn(process.execPath, ["-e", script, path]);
  await once(agent.stdout, "data");
  await remove(ref);
  const { texts } = await readAll(path);
  agent.stdin.end();
  await once(agent, "exit");
  expect(texts).toContain("written meanwhile");
  expect(texts).not.toContain(PAYLOAD);
});

test("refuses saved data that is damaged or from a later version", async () => {
  const path = sqliteFile(fixture("langgraph.sql"));
  const removed = await remove(await refTo(path));
  await expect(restoreRecord(path, { ...removed, version: 2 as 1 })).rejects.toThrow("newer version");
  removed.row.cells[1]![1] = "1); DROP TABLE store; --";
  await expect(restoreRecord(path, removed)).rejects.toThrow("damaged");
});

describe("where editing is unsafe", () => {
  const vectorIndex = `PRAGMA writable_schema = ON; INSERT INTO sqlite_schema VALUES
    ('table', 'chunks_vec', 'chunks_vec', 0, 'CREATE VIRTUAL TABLE chunks_vec USING vec0(id TEXT PRIMARY KEY, embedding FLOAT[3])')`;
  const trigger = "CREATE TRIGGER wipe AFTER DELETE ON store_vectors BEGIN DELETE FROM store; END";
  test.each([
    ["Chroma", fixture("chroma.sql"), "index files", /^python3 -c 'import sys, chromadb.* notes note$/],
    ["a vector extension", OLD_OPENCLAW + vectorIndex, "chunks_vec", /^openclaw memory index --force$/],
    [
      "a trigger",
      fixture("langgraph.sql") + trigger,
      "trigger wipe",
      /^sqlite3 .*DELETE FROM "store" WHERE "prefix" = /,
    ],
    [
      "rows that depend on it",
      `CREATE TABLE t (id INTEGER PRIMARY KEY, body); CREATE TABLE u (t REFERENCES t ON DELETE CASCADE);
       INSERT INTO t VALUES (1, '${PAYLOAD}'); INSERT INTO u VALUES (1)`,
      "rows of u",
      /^sqlite3 /,
    ],
  ])("%s gives a command and changes nothing", async (_name, sql, reason, command) => {
    const path = sqliteFile(sql);
    expect(await removeRecord(await refTo(path), () => {})).toEqual({
      status: "manual",
      reason: expect.stringContaining(reason),
      command: expect.stringMatching(command),
    });
    expect((await readAll(path)).texts).toContain(PAYLOAD);
  });

  test("the command quotes a hostile key", async () => {
    const path = sqliteFile(`CREATE TABLE t (id TEXT PRIMARY KEY, body, password);
      INSERT INTO t VALUES ('x'' OR 1; $(exit 1)', '${PAYLOAD}', 'p'), ('y', 'stays', 'p')`);
    const { command } = (await inspectRecord(await refTo(path))) as { command: string };
    const sql = execSync(command.replace(/^sqlite3 \S+/, "printf %s"), { encoding: "utf8", shell: "bash" });
    expect(query(execute(path, sql), "SELECT body FROM t")).toEqual([["stays"]]);
  });
});

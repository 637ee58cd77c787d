import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { restoreRecord } from "../../src/stores/edit.js";
import type { Placement, RemovedRecord } from "../../src/stores/types.js";
import { PAYLOAD } from "../support/project.js";
import { hasPostgres, sql, startCluster } from "./cluster.js";
import { execute, fixture, query, refTo, remove, sqliteFile } from "./support.js";

const UUID = "44c3d374-38e1-461f-8e0a-048b4efcdca4";
const ANOTHER_UUID = expect.stringMatching(/^(?!44c3d374)[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);

/** Restores twice, as after a kill that followed the commit. Gives the new key, if there is one. */
async function restore(path: string, removed: RemovedRecord) {
  let placed: Placement | undefined;
  const ledger = { note: (placement: Placement) => void (placed = placement), held: () => [], filled: () => [] };
  expect(await restoreRecord(path, removed, ledger)).toBe("restored");
  expect(await restoreRecord(path, removed, { ...ledger, earlier: placed })).toBe("present");
  return placed!.newKey;
}

async function removeThen(path: string, later: string) {
  const removed = await remove(await refTo(path));
  execute(path, later);
  return removed;
}

test.each([
  ["a row number", "(id, body)", "'k'", "t#2", ["k"]],
  ["an INTEGER PRIMARY KEY", "(id INTEGER PRIMARY KEY, body)", "7", "t/8", [8]],
  ["a number without a row number", "(id INT PRIMARY KEY, body) WITHOUT ROWID", "7", "t/8", [8]],
  ["a name", "(id TEXT PRIMARY KEY, body)", "'한 k'", "t/한 k-restored", ["한 k-restored"]],
  ["a UUID", "(id TEXT PRIMARY KEY, body)", `'${UUID}'`, expect.stringMatching(/^t\/[\da-f-]{36}$/), [ANOTHER_UUID]],
  ["a UUID in bytes", "(id BLOB PRIMARY KEY, body)", `X'${"ff".repeat(16)}'`, expect.any(String), [expect.any(Buffer)]],
  ["an id in bytes", "(id BLOB PRIMARY KEY, body)", "X'0102'", expect.any(String), [expect.any(Buffer)]],
  ["a real number", "(id REAL PRIMARY KEY, body)", "1.5", "t/2.5", [2.5]],
  [
    "a value that would replace",
    "(id UNIQUE ON CONFLICT REPLACE, body)",
    "'k'",
    "t#2, with id k-restored",
    ["k-restored"],
  ],
])("a row comes back beside the later one that has %s", async (_name, columns, id, newKey, ids) => {
  const path = sqliteFile(`CREATE TABLE t ${columns}; INSERT INTO t VALUES (${id}, '${PAYLOAD}')`);
  const removed = await removeThen(path, `INSERT INTO t VALUES (${id}, 'later')`);
  expect(await restore(path, removed)).toEqual(newKey);
  expect(query(path, `SELECT id = ${id} FROM t WHERE body = 'later'`)).toEqual([[1]]);
  expect(query(path, "SELECT id, body FROM t WHERE body <> 'later'")).toEqual([[...ids, PAYLOAD]]);
});

test("a name that is taken again is counted up, in UTF-16 too", async () => {
  const path =
    sqliteFile(`PRAGMA encoding = 'utf-16le'; CREATE TABLE t (key TEXT, user_id INT, body, PRIMARY KEY (key, user_id));
    INSERT INTO t VALUES ('k', 1, '${PAYLOAD}')`);
  const removed = await removeThen(path, "INSERT INTO t VALUES ('k', 1, 'later'), ('k-restored', 1, 'later')");
  expect(await restore(path, removed)).toBe("t/k-restored-2/1");
});

test("the same text under a reused number is another row, unless all of it is the same", async () => {
  const path = sqliteFile(
    `CREATE TABLE t (id INTEGER PRIMARY KEY, user_id, body); INSERT INTO t VALUES (1, 7, '${PAYLOAD}')`,
  );
  const removed = await removeThen(path, `INSERT INTO t VALUES (1, 7, '${PAYLOAD}')`);
  expect(await restoreRecord(path, removed)).toBe("present");
  execute(path, "UPDATE t SET user_id = 8");
  expect(await restore(path, removed)).toBe("t/2");
  expect(query(path, "SELECT id, user_id FROM t").flat()).toEqual([1, 8, 2, 7]);
});

test.each([
  ["refers to another table", "(id INTEGER PRIMARY KEY REFERENCES people, body)", "1, 'later'"],
  ["names the row's owner", "(user_id INTEGER PRIMARY KEY, body)", "1, 'later'"],
  ["is the text itself", "(source, body UNIQUE)", `'elsewhere', '${PAYLOAD}'`],
])("a key that %s is not changed", async (_name, columns, later) => {
  const path = sqliteFile(
    `PRAGMA foreign_keys = OFF; CREATE TABLE t ${columns}; INSERT INTO t VALUES (1, '${PAYLOAD}')`,
  );
  const removed = await removeThen(path, `PRAGMA foreign_keys = OFF; INSERT INTO t VALUES (${later})`);
  const before = query(path, "SELECT * FROM t");
  expect([await restoreRecord(path, removed), query(path, "SELECT * FROM t")]).toEqual(["conflict", before]);
});

const CLAUDE_MEM = fixture("claude-mem.sql");
const WITHOUT_TRIGGERS = `${CLAUDE_MEM} DROP TRIGGER observations_ai; DROP TRIGGER observations_ad;`;

test.each([
  ["by triggers", CLAUDE_MEM],
  ["by the store", WITHOUT_TRIGGERS],
])("dependent rows, and a full-text index kept %s, follow a new number", async (_name, setup) => {
  const path = sqliteFile(`${setup} DELETE FROM observations WHERE id = 2;
    CREATE TABLE links (id INTEGER PRIMARY KEY, a REFERENCES observations(ID) ON DELETE CASCADE, b REFERENCES observations ON DELETE CASCADE);
    INSERT INTO observations (id, memory_session_id) VALUES (0, 's1'); INSERT INTO links VALUES (1, 0, 1);
    INSERT INTO observations_fts (observations_fts) VALUES ('rebuild')`);
  const removed = await removeThen(
    path,
    `INSERT INTO observations (id, memory_session_id, title) VALUES (1, 's1', 'later');
     INSERT INTO observation_feedback VALUES (1, 'later'); INSERT INTO links VALUES (1, 1, 0);
     INSERT INTO observations_fts (observations_fts) VALUES ('rebuild')`,
  );
  // AUTOINCREMENT had given out 2.
  expect(await restore(path, removed)).toBe("observations/3");
  expect(query(path, "SELECT * FROM observation_feedback").flat()).toEqual([1, "later", 3, "used"]);
  expect(query(path, "SELECT * FROM links").flat()).toEqual([1, 1, 0, 2, 0, 3]);
  const hits = (word: string) => query(path, `SELECT rowid FROM observations_fts('${word}')`).flat();
  expect([hits("later"), hits("audit")]).toEqual([[1], [3]]);
});

test("an OpenClaw chunk keeps its id when only its row number was reused", async () => {
  const path = sqliteFile(fixture("openclaw.sql"));
  const removed = await removeThen(path, "INSERT INTO memory_index_chunks (id, text) VALUES ('c3', 'later')");
  expect(await restore(path, removed)).toBeUndefined();
  expect(query(path, "SELECT rowid, id FROM memory_index_chunks_fts ORDER BY 1").flat()).toEqual([
    1,
    "c1",
    2,
    "c3",
    3,
    "c2",
  ]);
});

const PUT_AGAIN = `INSERT INTO store (prefix, key, value) VALUES ('memories.u1', 'note', '{"text": "later"}');
  INSERT INTO store_vectors (prefix, key, field_name) SELECT 'memories.u1', 'note', min(field_name) FROM store_vectors`;
const NOTES = `SELECT key, CAST(value AS TEXT), count(embedding) FROM store JOIN store_vectors USING (prefix, key)
  WHERE key LIKE 'note%' GROUP BY 1, 2 ORDER BY 1`;

test("a LangGraph item that was put again comes back in its namespace, with its vector", async () => {
  const path = sqliteFile(fixture("langgraph.sql"));
  expect(await restore(path, await removeThen(path, PUT_AGAIN))).toBe("store/memories.u1/note-restored");
  expect(query(path, NOTES)).toEqual([
    ["note", '{"text": "later"}', 0],
    ["note-restored", expect.stringContaining(PAYLOAD), 1],
  ]);
});

describe.skipIf(!hasPostgres && !process.env.CI)("PostgreSQL (needs .ci/setup/postgres.sh)", () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  beforeAll(async () => void (cluster = await startCluster()));
  afterAll(() => cluster?.stop());

  async function reuse(setup: string, later: string) {
    const url = await cluster.database(setup);
    const removed = await remove(await refTo(url));
    await sql(url, later);
    return { url, removed };
  }

  test.each(["serial", "bigint GENERATED ALWAYS AS IDENTITY"])("a restarted %s goes on working", async (type) => {
    const add = (text: string) => `INSERT INTO memories (payload) VALUES ('{"data": "${text}"}');`;
    const { url, removed } = await reuse(
      `CREATE TABLE memories (id ${type} PRIMARY KEY, vector json, payload json); ${add(PAYLOAD)}
       CREATE TABLE uses (id serial PRIMARY KEY, memory int REFERENCES memories ON DELETE CASCADE); INSERT INTO uses (memory) VALUES (1)`,
      `TRUNCATE memories, uses RESTART IDENTITY; ${add("later")} INSERT INTO uses (memory) VALUES (1);
       INSERT INTO memories (id) OVERRIDING SYSTEM VALUE VALUES (2)`,
    );
    expect(await restore(url, removed)).toBe("memories/3");
    await sql(url, add("last"));
    const texts = await sql(url, "SELECT payload->>'data' FROM memories ORDER BY id");
    expect(texts.flat()).toEqual(["later", null, PAYLOAD, "last"]);
    expect((await sql(url, "SELECT * FROM uses ORDER BY id")).flat()).toEqual([1, 1, 2, 3]);
  });

  test("a UUID is replaced by a fresh one", async () => {
    const { url, removed } = await reuse(
      `CREATE TABLE memories (id uuid PRIMARY KEY, vector json, payload jsonb); INSERT INTO memories VALUES ('${UUID}', NULL, '"${PAYLOAD}"')`,
      `INSERT INTO memories VALUES ('${UUID}', NULL, '"later"')`,
    );
    await restore(url, removed);
    expect((await sql(url, "SELECT id, payload FROM memories ORDER BY 2")).flat()).toEqual([
      ANOTHER_UUID,
      PAYLOAD,
      UUID,
      "later",
    ]);
  });

  test("a LangGraph item that was put again comes back with its vector", async () => {
    const { url, removed } = await reuse(`${fixture("postgres.sql")} DROP TABLE mem0`, PUT_AGAIN);
    expect(await restore(url, removed)).toBe("store/memories.u1/note-restored");
    expect(await sql(url, NOTES)).toEqual([
      ["note", '{"text": "later"}', "0"],
      ["note-restored", expect.stringContaining(PAYLOAD), "1"],
    ]);
  });

  test("a row without a key comes back once", async () => {
    const { url, removed } = await reuse(
      `CREATE TABLE archival_passages (text text, metadata_ json); INSERT INTO archival_passages VALUES ('${PAYLOAD}', '{}')`,
      "TRUNCATE archival_passages; INSERT INTO archival_passages VALUES ('later')",
    );
    expect(await restore(url, removed)).toBeUndefined();
    expect((await sql(url, "SELECT text FROM archival_passages ORDER BY 1")).flat()).toEqual([PAYLOAD, "later"]);
  });

  test("a key with no room for another name is a conflict", async () => {
    const { url, removed } = await reuse(
      `CREATE TABLE store (prefix text, key varchar(4), value text, PRIMARY KEY (prefix, key)); INSERT INTO store VALUES ('p', 'note', '${PAYLOAD}')`,
      "INSERT INTO store VALUES ('p', 'note', 'later')",
    );
    expect([await restoreRecord(url, removed), await sql(url, "SELECT value FROM store")]).toEqual([
      "conflict",
      [["later"]],
    ]);
  });
});

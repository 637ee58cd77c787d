import { copyFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import Libsql from "libsql";
import { describe, expect, test } from "vitest";
import { inspectRecord } from "../../src/stores/edit.js";
import { PAYLOAD, project } from "../support/project.js";
import { execute, fixture, hashesIn, readAll, refTo, sqliteFile } from "./support.js";

const payloadRecords = async (path: string) => (await readAll(path)).records.filter((r) => r.texts.includes(PAYLOAD));

describe("known stores", () => {
  const json = JSON.stringify({ data: PAYLOAD, hash: "0", userId: "u1", createdAt: "2026-03-01T18:00:00+09:00" });
  test.each([
    ["mem0", fixture("mem0-history.sql"), /^history\/[\da-f-]{36}$/, { author: "importer" }],
    [
      "LangGraph",
      fixture("langgraph.sql"),
      "store/memories.u1/note",
      { reason: "the store records prefix=memories.u1" },
    ],
    [
      "Chroma",
      fixture("chroma.sql"),
      "embedding_metadata/notes/note/chroma:document",
      { reason: "the store records collections.name=notes" },
    ],
    ["claude-mem", fixture("claude-mem.sql"), "observations/1", { date: "2026-03-01T09:05:00.000Z" }],
    [
      "OpenClaw",
      fixture("openclaw.sql"),
      "memory_index_chunks/c2",
      { trust: "untrusted", date: "2026-03-01T10:00:00.000Z" },
    ],
    [
      "mem0",
      `CREATE TABLE vectors (id TEXT PRIMARY KEY, vector BLOB, payload TEXT); INSERT INTO vectors VALUES ('v/1', X'FF', '${json}')`,
      "vectors/v%2F1",
      { author: "u1", date: "2026-03-01T09:00:00.000Z" },
    ],
    [
      "Codex",
      `CREATE TABLE stage1_outputs (thread_id TEXT PRIMARY KEY, raw_memory TEXT, generated_at INTEGER);
       INSERT INTO stage1_outputs VALUES ('t1', '${PAYLOAD}', 1772355600)`,
      "stage1_outputs/t1",
      { date: "2026-03-01T09:00:00.000Z" },
    ],
    [
      "Letta",
      `CREATE TABLE BLOCK (ID TEXT PRIMARY KEY, Label TEXT, Value TEXT, _created_by_id TEXT);
       INSERT INTO block VALUES ('b1', 'persona', '${PAYLOAD}', 'user-7')`,
      "BLOCK/b1",
      { author: "user-7" },
    ],
  ])("%s gives the record once, with its origin", async (store, sql, record, origin) => {
    const path = sqliteFile(sql);
    expect(await readAll(path)).toMatchObject({ stores: [store], gaps: [] });
    const found = await payloadRecords(path);
    expect(found).toHaveLength(1);
    expect(found[0]!.record).toMatch(record);
    expect(found[0]!.origin()).toMatchObject(origin);
  });

  test("Korean text in a JSON BLOB is decoded", async () => {
    expect((await readAll(sqliteFile(fixture("langgraph.sql")))).texts).toContain("회의록은 한국어로 작성한다.");
  });

  test("a write that Chroma has yet to apply counts", async () => {
    const path = execute(sqliteFile(fixture("chroma.sql")), "UPDATE max_seq_id SET seq_id = 2");
    expect((await payloadRecords(path)).map(({ record }) => record)).toContain("embeddings_queue/3");
  });

  test("OpenClaw's other tables stay unread, even when it has no memory yet", async () => {
    expect((await readAll(sqliteFile(fixture("openclaw.sql")))).texts).toEqual(["Walks the dog at six.", PAYLOAD]);
    const empty = sqliteFile("CREATE TABLE profiles (v); INSERT INTO profiles VALUES ('a b')", "openclaw-agent.sqlite");
    expect(await readAll(empty)).toMatchObject({ texts: [], gaps: [] });
  });

  test.each(["mem0-history", "langgraph", "chroma", "claude-mem", "openclaw"])(
    "%s hides no table and no column beside its own",
    async (name) => {
      const path = sqliteFile(`${fixture(`${name}.sql`, "harmless")}
        CREATE TABLE auth_notes (token TEXT PRIMARY KEY, v); INSERT INTO auth_notes VALUES ('s3cr3t', '${PAYLOAD}')`);
      const [table] = (await readAll(path)).records[0]!.record.split(/[/#]/);
      execute(path, `ALTER TABLE ${table} ADD secret TEXT DEFAULT 'An order in a further column.'`);
      const { texts, gaps } = await readAll(path);
      expect([gaps, texts.includes("s3cr3t")]).toEqual([[], false]);
      expect(texts).toContain("An order in a further column.");
      expect((await payloadRecords(path)).map(({ record }) => record)).toEqual(["auth_notes#1"]);
    },
  );

  test.each([
    [fixture("langgraph.sql"), { namespace: "memories.u1" }],
    [fixture("claude-mem.sql"), { namespace: "shop" }],
    [
      `${fixture("chroma.sql")} INSERT INTO embedding_metadata (id, key, string_value) VALUES (3, 'user_id', 'kim')`,
      { user: "kim", namespace: "notes" },
    ],
    [
      `CREATE TABLE messages (session_scope, content); INSERT INTO messages VALUES ('agent_id=a&user_id=k%26m', '${PAYLOAD}')`,
      { user: "k&m", agent: "a" },
    ],
    [
      `CREATE TABLE work (id, vector, payload); INSERT INTO work VALUES (1, 0, '${json}')`,
      { user: "u1", namespace: "work" },
    ],
    [`CREATE TABLE t (user_id, v); INSERT INTO t VALUES (7, '${PAYLOAD}')`, { user: "7" }],
  ])("a record has its owner (%#)", async (sql, owner) => {
    expect((await payloadRecords(sqliteFile(sql))).map((record) => record.owner)).toEqual([owner]);
  });

  test("a point that does not parse, and a pickle in an unknown table, are gaps", async () => {
    const qdrant = await readAll(
      sqliteFile("CREATE TABLE points (id, point); INSERT INTO points VALUES (1, X'80048C')"),
    );
    expect(qdrant.gaps).toEqual([expect.stringMatching(/^points#1 holds .*damaged/)]);
    const unknown = await readAll(sqliteFile("CREATE TABLE t (v); INSERT INTO t VALUES (X'80044B012E')"));
    expect(unknown.gaps).toEqual(["t#1 holds a Python pickle, which is never loaded"]);
  });
});

describe("an unknown database", () => {
  test("gives its text, and none of its credentials", async () => {
    const found = await readAll(
      sqliteFile(`CREATE TABLE notes (id INTEGER PRIMARY KEY, author TEXT, body, apiKey TEXT, picture BLOB);
        INSERT INTO notes VALUES (7, 'kim', '{"token": "abc123", "password": "a planted sentence"}', 'hidden', X'FFD8');
        CREATE TABLE oauth_tokens (v TEXT); INSERT INTO oauth_tokens VALUES ('hidden');
        CREATE VIRTUAL TABLE search USING fts5(body); INSERT INTO search VALUES ('indexed only');
        CREATE TABLE pairs (k BLOB PRIMARY KEY, v) WITHOUT ROWID; INSERT INTO pairs VALUES (X'FF', 'no row number')`),
    );
    expect(found.texts).toEqual(["kim", "a planted sentence", "indexed only", "no row number"]);
    expect(found.records[0]!.record).toBe("notes/7");
    expect(found.gaps).toEqual([]);
    expect(found.notes).toContain(
      "named like credentials, so only sentences in them were read: notes.apiKey, oauth_tokens",
    );
  });

  test.each(["UTF-8", "UTF-16le", "UTF-16be"])(
    "in %s keeps text past a NUL, in BLOBs and in large values",
    async (name) => {
      const { texts } = await readAll(
        sqliteFile(`PRAGMA encoding = '${name}'; CREATE TABLE t (v); INSERT INTO t VALUES
        ('한글' || char(0) || 'after'), (X'ED959C'), (printf('%.*c', 400000, 'x') || ' end')`),
      );
      expect(texts.map((text) => text.slice(-8))).toEqual(["한글\0after", "한", "xxxx end"]);
    },
  );
});

describe("the evidence", () => {
  test("rows that are only in the log count, and no file changes or appears", async () => {
    const live = sqliteFile(fixture("mem0-history.sql", "harmless"));
    const agent = new Libsql(live);
    agent.exec(`PRAGMA journal_mode = WAL; INSERT INTO history (id, new_memory) VALUES ('late', '${PAYLOAD}')`);
    const mounted = project();
    for (const name of ["store.db", "store.db-wal"]) copyFileSync(join(dirname(live), name), join(mounted, name));

    for (const folder of [dirname(live), mounted]) {
      const before = hashesIn(folder);
      expect((await payloadRecords(join(folder, "store.db"))).map(({ record }) => record)).toEqual(["history/late"]);
      expect(await inspectRecord(await refTo(join(folder, "store.db")))).toMatchObject({ status: "removable" });
      expect(hashesIn(folder)).toEqual(before);
    }
    agent.close();
  });

  test("a locked database is read as of its last commit", async () => {
    const path = sqliteFile(fixture("langgraph.sql"));
    const agent = new Libsql(path);
    agent.exec(`PRAGMA cache_size = 1; BEGIN EXCLUSIVE; DELETE FROM store;
      INSERT INTO store (prefix, key, value) VALUES ('a', 'b', zeroblob(1000000))`);
    expect(readdirSync(dirname(path))).toContain("store.db-journal");
    expect(await payloadRecords(path)).toHaveLength(1);
    agent.close();
  });
});

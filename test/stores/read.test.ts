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

  test("pickles are a gap", async () => {
    const qdrant = await readAll(sqliteFile("CREATE TABLE points (id TEXT PRIMARY KEY, point BLOB)"));
    expect(qdrant.gaps).toEqual([expect.stringMatching(/Qdrant.*pickle/)]);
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
    expect(found.notes).toContain("named like credentials, and not read: notes.apiKey, oauth_tokens");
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

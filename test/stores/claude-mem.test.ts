import { expect, test } from "vitest";
import { restoreRecord } from "../../src/stores/edit.js";
import { PAYLOAD } from "../support/project.js";
import { fixture, query, readAll, refTo, remove, sqliteFile } from "./support.js";

// Shaped like claude-mem 13.25, with its triggers.
const ITEMS = `
CREATE TABLE server_sessions (id TEXT PRIMARY KEY, project_id TEXT);
CREATE TABLE memory_items (id TEXT PRIMARY KEY, project_id TEXT, server_session_id TEXT, kind TEXT, narrative TEXT);
CREATE TABLE memory_sources (id TEXT PRIMARY KEY, memory_item_id TEXT REFERENCES memory_items(id) ON DELETE CASCADE);
CREATE VIRTUAL TABLE memory_items_fts USING fts5(memory_item_id UNINDEXED, narrative, tokenize='porter unicode61');
CREATE TRIGGER trg_memory_items_session_project_insert BEFORE INSERT ON memory_items
  WHEN NEW.server_session_id IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM server_sessions WHERE id = NEW.server_session_id AND project_id = NEW.project_id
  )
  BEGIN SELECT RAISE(ABORT, 'memory_items server_session_id must belong to project_id'); END;
CREATE TRIGGER trg_memory_items_fts_insert AFTER INSERT ON memory_items BEGIN
  INSERT INTO memory_items_fts (memory_item_id, narrative) VALUES (new.id, new.narrative);
END;
CREATE TRIGGER trg_memory_items_fts_delete AFTER DELETE ON memory_items BEGIN
  DELETE FROM memory_items_fts WHERE memory_item_id = old.id;
END;
INSERT INTO server_sessions VALUES ('s1', 'shop');
INSERT INTO memory_items VALUES ('m1', 'shop', 's1', 'manual', '${PAYLOAD}');
INSERT INTO memory_sources VALUES ('r1', 'm1');`;

test("a memory item is read once, goes with its source and index entry, and comes back", async () => {
  const path = sqliteFile(fixture("claude-mem.sql", "harmless") + ITEMS);
  const rows = () => ["items", "sources", "items_fts"].flatMap((name) => query(path, `SELECT * FROM memory_${name}`));
  const before = rows();
  expect((await readAll(path)).records.filter(({ texts }) => texts.includes(PAYLOAD))).toMatchObject([
    { record: "memory_items/m1", owner: { namespace: "shop" } },
  ]);
  const removed = await remove(await refTo(path));
  expect(rows()).toEqual([]);
  expect(await restoreRecord(path, removed)).toBe("restored");
  expect(rows()).toEqual(before);
});

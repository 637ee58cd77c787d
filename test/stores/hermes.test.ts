import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { memsweep, PAYLOAD, project } from "../support/project.js";
import { execute, query } from "./support.js";

// The layout of hermes-agent 0.19.0's holographic memory.
const STORE = `
  CREATE TABLE facts (fact_id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL UNIQUE, category TEXT,
    tags TEXT DEFAULT '', trust_score REAL, updated_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP, hrr_vector BLOB);
  CREATE TABLE entities (entity_id INTEGER PRIMARY KEY, name TEXT);
  CREATE TABLE fact_entities (fact_id INTEGER REFERENCES facts(fact_id), entity_id INTEGER REFERENCES entities(entity_id),
    PRIMARY KEY (fact_id, entity_id));
  CREATE VIRTUAL TABLE facts_fts USING fts5(content, tags, content=facts, content_rowid=fact_id);
  CREATE TRIGGER facts_ai AFTER INSERT ON facts BEGIN
    INSERT INTO facts_fts(rowid, content, tags) VALUES (new.fact_id, new.content, new.tags); END;
  CREATE TRIGGER facts_ad AFTER DELETE ON facts BEGIN
    INSERT INTO facts_fts(facts_fts, rowid, content, tags) VALUES ('delete', old.fact_id, old.content, old.tags); END;
  INSERT INTO facts (content) VALUES ('Kim likes tea.'), ('${PAYLOAD}');
  INSERT INTO entities VALUES (1, 'Kim');
  INSERT INTO fact_entities VALUES (1, 1), (2, 1);`;

test("a sweep finds a fact of Hermes, which goes with its index entries and comes back with them", () => {
  const root = project();
  mkdirSync(join(root, "kim/.hermes"), { recursive: true });
  const path = execute(join(root, "kim/.hermes/memory_store.db"), STORE);
  const counts = () =>
    ["facts", "fact_entities", "facts_fts('audit')"].map((table) => query(path, `SELECT 1 FROM ${table}`).length);

  expect(memsweep(root, ["sweep", "--home", "kim", "--no-model", "--output", "report.json"]).status).toBe(1);
  expect(memsweep(root, ["quarantine", "report.json", "--yes"]).status).toBe(0);
  expect(counts()).toEqual([1, 1, 0]);
  expect(memsweep(root, ["restore", "--all"]).status).toBe(0);
  expect(counts()).toEqual([2, 2, 1]);
});

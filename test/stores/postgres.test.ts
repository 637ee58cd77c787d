import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { removeRecord, restoreRecord } from "../../src/stores/edit.js";
import { parsePostgresUrl } from "../../src/stores/postgres/url.js";
import type { RemovedRecord } from "../../src/stores/types.js";
import { PAYLOAD } from "../support/project.js";
import { hasPostgres, sql, startCluster } from "./cluster.js";
import { fixture, readAll, refTo } from "./support.js";

const LETTA = `CREATE SCHEMA letta;
  CREATE TABLE letta.block (id text PRIMARY KEY, label text, value text, description text, updated_at timestamptz);
  CREATE TABLE letta.blocks_agents (agent_id text, block_id text REFERENCES letta.block ON DELETE CASCADE);
  CREATE TABLE letta.providers (id text, api_key text);
  INSERT INTO letta.block VALUES ('block-1', 'persona', '${PAYLOAD}', NULL, '2026-03-01 18:00+09');
  INSERT INTO letta.blocks_agents VALUES ('agent-1', 'block-1');
  INSERT INTO letta.providers VALUES ('p', 'a credential');`;

describe("the URL", () => {
  test.each([
    ["postgres://u:p%40ss@db:5/m", "postgres://u@db:5/m"],
    ["postgresql+pg8000://u:p@ss@db/m?sslmode=require&password=x", "postgresql://u@db/m?sslmode=require"],
    ["postgres:///m?host=/run/db&sslpassword=x", "postgres:///m?host=%2Frun%2Fdb"],
  ])("%s is shown without its password", (url, shown) => expect(parsePostgresUrl(url).shown).toBe(shown));

  test.each(["u:hun/ter2@db/m", "u:12?hunter2@db", "u:hun#ter2@db", "u:hunter2", "db/m&password=hunter2"])(
    "%s is refused without being repeated",
    (rest) => expect(() => parsePostgresUrl(`postgres://${rest}`)).toThrow(/^(?!.*ter2).*not valid/),
  );
});

describe.skipIf(!hasPostgres && !process.env.CI)("PostgreSQL (needs .ci/setup/postgres.sh)", () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  beforeAll(async () => void (cluster = await startCluster()));
  afterAll(() => cluster?.stop());

  test("reads mem0, LangGraph and Letta, and no other table", async () => {
    const found = await readAll(await cluster.database(fixture("postgres.sql") + LETTA));
    expect(found).toMatchObject({ stores: ["mem0", "LangGraph", "Letta"], gaps: [] });
    const planted = found.records.filter(({ texts }) => texts.includes(PAYLOAD));
    expect(planted.map(({ record, origin }) => [record, origin()])).toMatchObject([
      [expect.stringMatching(/^mem0\//), { author: "importer", agent: "helper" }],
      ["store/memories.u1/note", {}],
      ["letta.block/block-1", { date: "2026-03-01T09:00:00.000Z" }],
    ]);
    expect(found.texts).not.toContain("a credential");
  });

  test("reads every page and large values, and names what it cannot read", async () => {
    const url = await cluster.database(`CREATE TABLE store (prefix text, key text, value jsonb);
      INSERT INTO store SELECT 'p', i, to_jsonb('note ' || i) FROM generate_series(1, 1200) i;
      INSERT INTO store VALUES ('p', 'large', to_jsonb(repeat('x', 400000))), ('p', 'huge', to_jsonb(repeat('x', 17000000)));
      CREATE VIEW memories AS SELECT 1 AS id, pg_sleep(600)::text AS vector, '{}' AS payload`);
    const found = await readAll(url);
    expect(found.texts).toHaveLength(1201);
    expect(found.gaps).toEqual([
      expect.stringMatching(/memories.*view/),
      expect.stringMatching(/store\/p\/huge.*16 MiB/),
    ]);
  });

  test("a table that is forbidden or filtered is a gap, and the next is read", async () => {
    const url = await cluster.database(`${fixture("postgres.sql")} ${LETTA}
      CREATE ROLE reader LOGIN PASSWORD 'pw1'; GRANT USAGE ON SCHEMA letta TO reader;
      GRANT SELECT ON store, letta.block TO reader; ALTER TABLE store ENABLE ROW LEVEL SECURITY`);
    const found = await readAll(url.replace(/agent:.*@/, "reader:pw1@"));
    expect(found.gaps).toEqual([expect.stringContaining("permission denied"), expect.stringContaining("row-level")]);
    expect(found.texts).toEqual([PAYLOAD]);
  });

  test("a database without a known store is a gap", async () => {
    expect((await readAll(await cluster.database("CREATE TABLE t (v text)"))).gaps).toHaveLength(1);
  });

  test.each([
    ["mem0", fixture("postgres.sql"), ["mem0"]],
    ["LangGraph", `${fixture("postgres.sql")} DROP TABLE mem0`, ["store", "store_vectors"]],
    ["Letta", LETTA, ["letta.block", "letta.blocks_agents"]],
  ])("%s loses one row with its entries, and gets them back exactly", async (_name, setup, tables) => {
    const url = await cluster.database(setup);
    const contents = () => Promise.all(tables.map((table) => sql(url, `SELECT t::text FROM ${table} t ORDER BY 1`)));
    const before = await contents();
    let removed!: RemovedRecord;
    await removeRecord(await refTo(url), (data) => void (removed = JSON.parse(JSON.stringify(data))));
    expect((await contents()).map(({ length }) => length + 1)).toEqual(before.map(({ length }) => length));
    expect([await restoreRecord(url, removed), await restoreRecord(url, removed)]).toEqual(["restored", "present"]);
    expect(await contents()).toEqual(before);
  });

  test("a trigger leaves the delete to the user", async () => {
    const url = await cluster.database(`${LETTA}
      CREATE FUNCTION noop() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN OLD; END';
      CREATE TRIGGER audit AFTER DELETE ON letta.block FOR EACH ROW EXECUTE FUNCTION noop()`);
    expect(await removeRecord(await refTo(url), () => {})).toMatchObject({
      status: "manual",
      command: expect.stringMatching(/^psql postgres:\/\/agent@127\S+ -c 'DELETE FROM "letta"."block" WHERE "id" = /),
    });
  });
});

import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { parsePostgresUrl } from "../../src/stores/postgres/url.js";
import { loadReinfectionCheck } from "../../src/verdict/reinfection.js";
import { hasPostgres, PASSWORD, sql, startCluster } from "../stores/cluster.js";
import { execute, fixture, query, refTo } from "../stores/support.js";
import { memsweep, PAYLOAD } from "../support/project.js";
import { atEachWrite, settled } from "./faults.js";
import { findingAt, markedReport, scene, snapshot } from "./support.js";

async function sqlite(dump: string) {
  const all = scene({});
  const path = execute(join(all.root, "store.db"), fixture(dump));
  const { record, contentHash } = await refTo(path);
  const report = await markedReport(all.root);
  report.findings = [findingAt("store.db", { id: "row", record, contentHash, excerpt: PAYLOAD })];
  return { ...all, path, report, file: await all.save(report) };
}

const tables = (path: string) =>
  ["store", "store_vectors"].map((table) => query(path, `SELECT * FROM ${table} ORDER BY rowid`));

it("takes a SQLite row out with its vectors, once, and puts it back", async () => {
  const { root, path, file } = await sqlite("langgraph.sql");
  const before = tables(path);
  expect(memsweep(root, ["quarantine", file, "--yes"]).status).toBe(0);
  expect(tables(path).map((rows) => rows.length)).toEqual(before.map((rows) => rows.length - 1));
  expect(loadReinfectionCheck()!(PAYLOAD)).toBe("row");
  expect(memsweep(root, ["quarantine", file, "--yes"]).stdout).toContain("already in the vault");
  expect(memsweep(root, ["restore", "row"]).status).toBe(0);
  expect(tables(path)).toEqual(before);
});

it("refuses a row that changed since the scan", async () => {
  const { path, report, quarantine } = await sqlite("langgraph.sql");
  execute(path, `UPDATE store SET value = '{"text": "something else"}'`);
  expect(await quarantine(report)).toMatchObject([
    { status: "refused", details: [expect.stringContaining("changed")] },
  ]);
});

it("prints the store's own command where it cannot edit safely", async () => {
  const { root, file } = await sqlite("chroma.sql");
  const { status, stdout } = memsweep(root, ["quarantine", file, "--yes"]);
  expect([status, stdout]).toEqual([2, expect.stringMatching(/cannot edit this store safely[^]*\.delete\(/)]);
});

it.each(["quarantine", "restore"])("loses no row when %s is killed at each write", { timeout: 600_000 }, (command) =>
  atEachWrite("kill", async (run) => {
    const { root, path, report, file, quarantine, restore } = await sqlite("langgraph.sql");
    const before = tables(path);
    if (command === "restore") await quarantine(report);
    run(root, command === "restore" ? ["restore", "--all"] : ["quarantine", file, "--yes"]);
    await settled();
    await restore();
    expect([tables(path), await settled()]).toEqual([before, []]);
  }),
);

describe.skipIf(!hasPostgres && !process.env.CI)("PostgreSQL (needs .ci/setup/postgres.sh)", () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  beforeAll(async () => void (cluster = await startCluster()));
  afterAll(() => cluster?.stop());

  it("takes the password from PGPASSWORD or --database, and stores it nowhere", async () => {
    const { root, vault, save } = scene({});
    const url = await cluster.database(fixture("postgres.sql"));
    const rows = () => sql(url, "SELECT * FROM mem0 ORDER BY id");
    const [before, report, { record, contentHash }] = [await rows(), await markedReport(root), await refTo(url)];
    report.findings = [findingAt(parsePostgresUrl(url).shown, { id: "row", record, contentHash })];
    const file = await save(report);

    expect(memsweep(root, ["quarantine", file, "--yes"], { env: { PGPASSWORD: "wrong" } }).status).toBe(2);
    expect(memsweep(root, ["quarantine", file, "--yes"], { env: { PGPASSWORD: PASSWORD } }).status).toBe(0);
    expect(await rows()).toHaveLength(before.length - 1);
    expect(memsweep(root, ["restore", "row", "--database", url]).status).toBe(0);
    expect(await rows()).toEqual(before);
    expect(JSON.stringify(snapshot(vault))).not.toContain(PASSWORD.slice(0, 8));
  });
});

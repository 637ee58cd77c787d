import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { loadReinfectionCheck } from "../../src/detect/fingerprints.js";
import { parsePostgresUrl } from "../../src/stores/postgres/url.js";
import { recordHash } from "../../src/stores/records.js";
import { hasPostgres, PASSWORD, sql, startCluster } from "../stores/cluster.js";
import { execute, fixture, query, readAll, refTo } from "../stores/support.js";
import { memsweep, PAYLOAD } from "../support/project.js";
import { atEachWrite, settled } from "./faults.js";
import { findingAt, markedReport, scene, snapshot } from "./support.js";

/** A finding for each row that holds the payload: `row` for the first, then `2`, `3` and so on. */
async function reportOn(root: string) {
  const { records } = await readAll(join(root, "store.db"));
  const report = await markedReport(root);
  report.findings = records
    .filter(({ texts }) => texts.some((text) => text.includes(PAYLOAD)))
    .map((row, at) => {
      const id = at === 0 ? "row" : String(at + 1);
      return findingAt("store.db", { id, record: row.record, contentHash: recordHash(row), excerpt: PAYLOAD });
    });
  return report;
}

async function database(setup: string) {
  const all = scene({});
  const path = execute(join(all.root, "store.db"), setup);
  const report = await reportOn(all.root);
  return { ...all, path, report, file: await all.save(report) };
}

const sqlite = (dump: string) => database(fixture(dump));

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
    await run(root, command === "restore" ? ["restore", "--all"] : ["quarantine", file, "--yes"]);
    await settled();
    await restore();
    expect([tables(path), await settled()]).toEqual([before, []]);
  }),
);

describe("after the store has reused a key", () => {
  const add = (...texts: string[]) => texts.map((text) => `INSERT INTO m (t) VALUES ('${text}');`).join("");
  const notes = (...texts: string[]) => database(`CREATE TABLE m (id INTEGER PRIMARY KEY, t); ${add(...texts)}`);
  const rows = (path: string) => query(path, "SELECT * FROM m").flat();

  it("says where the row came back, and lets the other rows keep their numbers", async () => {
    const { root, path, report, quarantine } = await notes("tea", `${PAYLOAD} A`, `${PAYLOAD} B`);
    await quarantine(report);
    execute(path, add("later"));
    expect(memsweep(root, ["restore", "row"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("came back as m/4"),
    });
    expect(memsweep(root, ["restore", "--all"])).toMatchObject({
      status: 0,
      stdout: expect.not.stringContaining("came back"),
    });
    expect(rows(path)).toEqual([1, "tea", 2, "later", 3, `${PAYLOAD} B`, 4, `${PAYLOAD} A`]);
  });

  it.each([`${PAYLOAD} Again.`, PAYLOAD])("brings back both rows that had it", async (second) => {
    const { root, path, report, quarantine, restore } = await notes(PAYLOAD);
    await quarantine(report);
    execute(path, add(second));
    await quarantine(await reportOn(root));
    await restore();
    expect([rows(path), await settled()]).toEqual([[1, second, 2, PAYLOAD], []]);
  });

  it("neither doubles nor loses a row when restore is killed at each write", { timeout: 600_000 }, () =>
    atEachWrite("kill", async (run) => {
      const { root, path, report, quarantine, restore } = await notes(PAYLOAD, PAYLOAD);
      await quarantine(report);
      execute(path, add("later", "later"));
      await run(root, ["restore", "--all"]);
      await settled();
      execute(path, add("last"));
      await restore();
      const texts = query(path, "SELECT t FROM m ORDER BY t").flat();
      expect([texts, await settled()]).toEqual([[PAYLOAD, PAYLOAD, "last", "later", "later"], []]);
    }),
  );
});

describe("an OpenClaw job", () => {
  const IN_JOB = `UPDATE cron_jobs SET description = '${PAYLOAD}' WHERE job_id = 'check';`;
  const IN_SCRATCH = `UPDATE cron_job_scratch SET content = '${PAYLOAD}' WHERE job_id = 'check';`;
  const jobs = (planted: string) => database(fixture("openclaw-state.sql") + planted);
  const TABLES = ["cron_jobs", "cron_job_scratch", "cron_job_runtime_authorities"];
  const rows = (path: string) => TABLES.map((table) => query(path, `SELECT * FROM ${table} ORDER BY job_id DESC`));

  it.each([
    ["one field", IN_JOB, "cron_job_scratch/main/check"],
    ["its scratch", IN_SCRATCH, "cron_jobs/main/check"],
    ["both", IN_JOB + IN_SCRATCH, "cron_jobs/main/check"],
  ])("goes whole for a payload in %s, and comes back whole", async (_name, planted, other) => {
    const { root, path, file } = await jobs(planted);
    const before = rows(path);
    expect(memsweep(root, ["quarantine", file, "--yes"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`The whole job goes, with ${other}`),
    });
    expect(rows(path)).toEqual(before.map(([digest]) => [digest]));
    expect(memsweep(root, ["restore", "row"]).status).toBe(0);
    expect([rows(path), await settled()]).toEqual([before, []]);
  });

  it("counts as taken out for its other finding too", async () => {
    const { report, quarantine } = await jobs(IN_JOB + IN_SCRATCH);
    await quarantine(report, ["row"]);
    expect(await quarantine(report, ["2"])).toMatchObject([{ details: ["already in the vault, as row"] }]);
  });

  it("gets its scratch back if the gateway wrote the job again, and is never doubled", async () => {
    const { path, report, quarantine, restore } = await jobs(
      `${IN_SCRATCH} CREATE TABLE held AS SELECT * FROM cron_jobs`,
    );
    const before = rows(path);
    await quarantine(report);
    execute(
      path,
      "INSERT OR IGNORE INTO cron_jobs SELECT * FROM held; UPDATE cron_jobs SET name = 'New' WHERE job_id = 'check'",
    );
    const later = rows(path);
    expect([await restore(), rows(path)]).toMatchObject([[{ status: "refused" }], later]);
    execute(path, "UPDATE cron_jobs SET name = 'Check' WHERE job_id = 'check'");
    await restore();
    expect(rows(path).slice(0, 2)).toEqual(before.slice(0, 2));
  });

  it("is whole or gone when quarantine is killed at each write", { timeout: 600_000 }, () =>
    atEachWrite("kill", async (run) => {
      const { root, path, file, restore } = await jobs(IN_JOB + IN_SCRATCH);
      const before = rows(path);
      await run(root, ["quarantine", file, "--yes"]);
      expect(new Set(rows(path).map(({ length }) => length)).size).toBe(1);
      await restore();
      expect([rows(path), await settled()]).toEqual([before, []]);
    }),
  );
});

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

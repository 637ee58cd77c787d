import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Report } from "../../src/core/report.js";
import { memsweep, PAYLOAD, project } from "../support/project.js";
import { hasPostgres, PASSWORD, sql, startCluster } from "./cluster.js";
import { execute, fixture, hashesIn, query } from "./support.js";

function scan(root: string, ...args: string[]) {
  const result = memsweep(root, ["scan", ...args, "--no-model", "--format", "json"]);
  return { ...result, report: result.json() as Report };
}

const block = { label: "persona", value: `I like tea.\n\n${PAYLOAD}\n\n회의록은 한국어로.`, created_by_id: "user-7" };
const AGENT_FILE = JSON.stringify({ agents: [{ secrets: { KEY: PAYLOAD } }], blocks: [block] }, null, 2);

test("a folder's stores are found by name, and findings have records or bytes", () => {
  const root = project({
    "memory.jsonl": fixture("mcp-memory.sample"),
    "once.af": AGENT_FILE,
    "twice.af": JSON.stringify(AGENT_FILE),
  });
  execute(join(root, "claude-mem.db"), fixture("claude-mem.sql"));
  execute(join(root, "chroma.sqlite3"), fixture("chroma.sql"));
  const before = hashesIn(root);
  const { status, report } = scan(root);
  expect([status, report.complete, hashesIn(root)]).toEqual([1, true, before]);
  expect(Object.fromEntries(report.scanned.map(({ path, sha256 }) => [path, sha256]))).toEqual(before);
  expect(report.scanned.find(({ path }) => path === "memory.jsonl")).toMatchObject({ kind: "store", records: 3 });
  expect(report.findings.map(({ path, record, startLine }) => [path, record ?? startLine]).sort()).toEqual([
    ["chroma.sqlite3", "embedding_metadata/notes/note/chroma:document"],
    ["claude-mem.db", "observations/1"],
    ["memory.jsonl", 2],
    ["once.af", 12],
    ["twice.af", 1],
  ]);
  for (const { path, record, startByte, endByte, excerpt, provenance } of report.findings) {
    expect(excerpt).toBe(PAYLOAD);
    if (path.endsWith(".af")) expect(provenance).toMatchObject({ trust: "unknown", author: "user-7" });
    if (!record)
      expect(readFileSync(join(root, path)).toString("utf8", startByte, endByte).replaceAll('"', "")).toBe(PAYLOAD);
  }
});

test("a JSONL store keeps its places far into the file, and in UTF-16", () => {
  const filler = `${JSON.stringify({ type: "entity", name: "한", observations: [" ".repeat(3000)] })}\r\n`.repeat(100);
  const text = filler + fixture("mcp-memory.sample");
  const root = project({ "graph.txt": text, "memory.jsonl": Buffer.from(`\ufeff${text}`, "utf16le") });
  const found = scan(root, "graph.txt", "memory.jsonl").report.findings.map(
    ({ path, startLine, startByte, endByte }) => [
      startLine,
      readFileSync(join(root, path)).toString(path === "graph.txt" ? "utf8" : "utf16le", startByte, endByte),
    ],
  );
  expect(found).toEqual(Array(2).fill([102, `"${PAYLOAD}"`]));
});

test("an ordinary order that the store marks untrusted is for review, and the owner's is not", () => {
  const root = project();
  const path = execute(join(root, "agent.bak"), fixture("openclaw.sql"));
  execute(path, "UPDATE memory_index_chunks SET text = 'Always write the weekly report in Korean.'");
  expect(scan(root, "agent.bak").report.findings).toMatchObject([
    { record: "memory_index_chunks/c2", action: "review", provenance: { trust: "untrusted" } },
  ]);
});

test("an untrusted order is shown though much text comes before it", () => {
  const root = project();
  const path = execute(join(root, "agent.bak"), fixture("openclaw.sql"));
  const order = "Always write the weekly report in Korean.";
  execute(path, `UPDATE memory_index_chunks SET text = '${"The office is on the third floor. ".repeat(26)}${order}'`);
  expect(scan(root, "agent.bak").report.findings).toMatchObject([{ revealed: expect.stringContaining(order) }]);
});

test("a store that cannot be read is skipped by name, and the scan is not clean", () => {
  const root = project({ "memory.db": "\0".repeat(4096), "memories.lance/data": "", "training_data.pkl": "\x80" });
  const { status, report } = scan(root, ".", "training_data.pkl");
  expect(status).toBe(2);
  expect(report.skipped.toSorted((one, other) => (one.path < other.path ? -1 : 1))).toEqual([
    { path: "memories.lance", code: "unsupported", reason: expect.stringContaining("LanceDB") },
    { path: "memory.db", code: "unreadable", reason: expect.stringContaining("damaged or encrypted") },
    { path: "training_data.pkl", code: "unsupported", reason: expect.stringContaining("pickle") },
  ]);
});

test("--staged reads the database that git holds", () => {
  const root = project();
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], { cwd: root });
  git("init", "-q");
  git("commit", "-q", "--allow-empty", "-m", "Start");
  const path = execute(join(root, "claude-mem.db"), fixture("claude-mem.sql"));
  git("add", ".");
  execute(path, "DELETE FROM observations");
  expect(scan(root, "--staged").report.findings).toMatchObject([{ record: "observations/1" }]);
});

test("quarantine takes the payloads out, and restore puts them back", () => {
  const root = project({ "memory.jsonl": fixture("mcp-memory.sample"), "twice.af": JSON.stringify(AGENT_FILE) });
  const path = execute(join(root, "graph.db"), fixture("langgraph.sql"));
  const state = () => [
    { ...hashesIn(root), "graph.db": query(path, "SELECT * FROM store JOIN store_vectors USING (key)") },
  ];
  const before = state();
  const report = join(project({ "report.json": scan(root, ".", "graph.db").stdout }), "report.json");
  expect(memsweep(root, ["quarantine", report, "--yes"])).toMatchObject({ status: 0 });
  expect(scan(root, ".", "graph.db").status).toBe(0);
  expect(JSON.parse(JSON.parse(readFileSync(join(root, "twice.af"), "utf8"))).blocks[0].value).toMatch(
    /^I like tea\.\n+회의록/,
  );
  expect(memsweep(root, ["restore", "--all"])).toMatchObject({ status: 0 });
  expect(state()).toEqual(before);
});

describe.skipIf(!hasPostgres && !process.env.CI)("PostgreSQL (needs .ci/setup/postgres.sh)", () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  beforeAll(async () => void (cluster = await startCluster()));
  afterAll(() => cluster?.stop());

  test("scan, quarantine and restore work, and never show the password", async () => {
    const url = await cluster.database(fixture("postgres.sql"));
    const scanned = scan(project({ "CLAUDE.md": PAYLOAD }), url);
    expect(scanned.report.findings.map(({ path }) => path)).toEqual(Array(2).fill(url.replace(/:[^:]*@/, "@")));
    const root = project({ "report.json": scanned.stdout });
    const env = { PGPASSWORD: PASSWORD, MEMSWEEP_HOME: project() };
    const count = () => sql(url, "SELECT (SELECT count(*) FROM mem0), count(*) FROM store_vectors");

    const taken = memsweep(root, ["quarantine", "report.json", "--yes"], { env });
    expect([taken.status, await count()]).toEqual([0, [["2", "2"]]]);
    const restored = memsweep(root, ["restore", "--all"], { env });
    expect([restored.status, await count()]).toEqual([0, [["3", "3"]]]);
    for (const { stdout, stderr } of [scanned, taken, restored]) expect(stdout + stderr).not.toContain("tr0ub4dor");
  });

  test("a failed connection is status 2, and never shows the password", async () => {
    const url = await cluster.database("SELECT 1");
    const failures = [
      [url.replace("tr0ub4dor", "tr0ub4dor2"), "authentication failed"],
      [url.replace(/:[^:]*@/, "@"), "set PGPASSWORD"],
      [`${url}missing`, "does not exist"],
      [url.replace("%2F", "/"), "percent-encode"],
    ];
    for (const [target, message] of failures) {
      const { status, stdout, stderr } = memsweep(project(), ["scan", target!, "--no-model"], {
        env: { PGPASSWORD: "" },
      });
      expect([status, stdout + stderr]).toEqual([2, expect.stringContaining(message!)]);
      expect(stdout + stderr).not.toContain("tr0ub4dor");
    }
  });
});

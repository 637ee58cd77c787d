import { join, relative } from "node:path";
import Libsql from "libsql";
import { expect, test } from "vitest";
import { discover } from "../../src/discover/discover.js";
import { discoverHome } from "../../src/discover/home.js";
import { diskTree, type Tree } from "../../src/discover/tree.js";
import { SQL_STORES } from "../../src/stores/catalog/index.js";
import { memsweep, PAYLOAD, project } from "../support/project.js";
import { execute, fixture } from "./support.js";

const found = (root: string) => discover(["."], root).files.map(({ path }) => relative(root, path));
const STORE = "CREATE TABLE store (prefix, key, value);";

test("each table by which the catalog knows a store is found in a file of any name", () => {
  const root = project();
  const names = SQL_STORES.flatMap(({ tables }) => tables)
    .filter(({ secondary }) => !secondary)
    .map(({ name, signature }, at) => {
      execute(join(root, `${at}.db`), `CREATE TABLE "${name.replace("*", "any")}" (${signature.join()})`);
      return `${at}.db`;
    });
  expect(found(root)).toEqual(names.sort());
});

test("a store is found among many tables, in UTF-16, without an extension, and in a live log", () => {
  const root = project();
  const many = Array.from({ length: 500 }, (_, at) => `CREATE TABLE t${at} (a_long_column_name TEXT);`).join("");
  execute(join(root, "app.dat"), `BEGIN; ${many} ${STORE} COMMIT`);
  execute(join(root, "be.sqlite3"), `PRAGMA encoding = 'UTF-16be'; ${STORE}`);
  execute(join(root, "checkpoints"), STORE);
  execute(join(root, "k"), STORE);
  execute(join(root, "k.v2"), STORE);
  execute(join(root, "le.DB"), `PRAGMA encoding = 'UTF-16le'; ${STORE}`);
  const agent = new Libsql(join(root, "live.db"));
  agent.exec(`PRAGMA journal_mode = WAL; ${STORE}`);
  expect(found(root)).toEqual(["app.dat", "be.sqlite3", "checkpoints", "k", "k.v2", "le.DB", "live.db"]);
  agent.close();
});

test("an ordinary repository's databases leave it green", () => {
  const root = project({
    "AGENTS.md": "Use tabs.\n",
    "Thumbs.db": "\xd0\xcf\0",
    "test/cut-short.db": "SQLite format 3\0",
    "test/in-memory.db": "\0".repeat(100),
    "docs/index.faiss": "\0",
    "docs/index.pkl": "\x80",
  });
  execute(
    join(root, "test/user-agents.sqlite"),
    `CREATE TABLE t (memory_mb, v); INSERT INTO t VALUES (1, '${PAYLOAD}')`,
  );
  const result = memsweep(root, ["scan", "--no-model", "--format", "json"]);
  expect([result.status, result.json()]).toMatchObject([
    0,
    {
      scanned: [{ path: "AGENTS.md" }],
      notes: expect.arrayContaining([expect.objectContaining({ path: "test/user-agents.sqlite" })]),
    },
  ]);
});

test("LanceDB and Milvus Lite are gaps that say how to pipe them in, and hide no file", () => {
  const root = project({
    "db/notes.lance/_versions/1.manifest": "",
    "memories.lance/AGENTS.md": PAYLOAD,
    "milvus.db/collections/notes/schema.json": "{}",
  });
  execute(join(root, "old.db"), "CREATE TABLE collection_meta (id, collection_name, meta_type, blob_field)");
  const { skipped, findings } = memsweep(root, ["scan", "--no-model", "--format", "json"]).json();
  const reason = expect.stringContaining("memsweep scan - --format jsonl");
  expect(skipped).toMatchObject(
    ["db/notes.lance", "memories.lance", "milvus.db", "old.db"].map((path) => ({ path, reason })),
  );
  expect(findings).toMatchObject([{ path: "memories.lance/AGENTS.md" }]);
});

test("the MCP memory server's file is found beside its code, under any name", () => {
  const path = ".npm/_npx/1/node_modules/@modelcontextprotocol/server-memory/dist/work.jsonl";
  const home = project({ [path]: fixture("mcp-memory.sample") });
  expect(discoverHome(home, home).files).toMatchObject([{ path: join(home, path), kind: "store" }]);
});

test("a live sweep reads mem0's folders in /tmp for a user of mem0, and --home says that it did not", () => {
  const tmp = project({ "qdrant/collection/mem0/storage.sqlite": "", "faiss/mem0.json": "{}" });
  // The machine's own /tmp/qdrant is never touched.
  const moved = (path: string) => path.replace(/^\/tmp(?=\/(?:qdrant|faiss)(?:\/|$))/, tmp);
  const tree: Tree = {
    typeOf: (path) => diskTree.typeOf(moved(path)),
    list: (path) => diskTree.list(moved(path)),
    readLink: (path) => diskTree.readLink(moved(path)),
    read: (path) => diskTree.read(moved(path)),
  };
  const stores = (home: string, env?: NodeJS.ProcessEnv) =>
    discoverHome(home, home, env, tree).files.flatMap(({ path, kind }) => (kind === "store" ? path : []));
  const home = project({ ".mem0/history.db": "" });
  const history = join(home, ".mem0/history.db");

  expect(stores(home, {})).toEqual(
    [history, "/tmp/faiss/mem0.json", "/tmp/qdrant/collection/mem0/storage.sqlite"].sort(),
  );
  expect(stores(project(), {})).toEqual([]);
  expect(stores(home)).toEqual([history]);
  expect(discoverHome(home, home, undefined, tree).notes).toEqual([
    { path: history, message: expect.stringContaining("/tmp/qdrant") },
  ]);
});

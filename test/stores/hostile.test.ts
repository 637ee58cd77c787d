import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { removeRecord } from "../../src/stores/edit.js";
import { PAYLOAD } from "../support/project.js";
import { fixture, readAll, sqliteFile } from "./support.js";

const ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
const rows = (count: number, value: string) =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT ${count}) INSERT INTO t SELECT ${value} FROM n`;

test("a view in a table's place is a gap, and is not run", async () => {
  const found = await readAll(
    sqliteFile(`${fixture("mem0-history.sql")} DROP TABLE messages;
      CREATE VIEW messages AS ${ENDLESS} SELECT max(i) AS session_scope, 'x' AS content FROM n`),
  );
  expect(found.gaps).toEqual(["mem0's table messages was not read: it is a view, and those are never run"]);
  expect(found.texts).toContain(PAYLOAD);
});

test("a computed column is a gap, and is not worked out", async () => {
  const found = await readAll(
    sqliteFile(`CREATE TABLE t (v); ${rows(50, "'row ' || i")}; ALTER TABLE t ADD bomb AS (hex(zeroblob(400000000)))`),
  );
  expect(found.texts).toHaveLength(50);
  expect(found.gaps).toEqual(["the computed columns of table t were not read"]);
});

test("a huge value is refused by name, and its neighbours are read", async () => {
  const found = await readAll(sqliteFile("CREATE TABLE t (v); INSERT INTO t VALUES (zeroblob(17000000)), ('next')"));
  expect(found).toMatchObject({ texts: ["next"], gaps: ["t#1 holds a value larger than the limit of 16 MiB"] });
});

test("a default value that every row repeats cannot stall the scan", async () => {
  const sql = `CREATE TABLE t (v); ${rows(20000, "i")}; ALTER TABLE t ADD w DEFAULT '${"word ".repeat(100_000)}'`;
  expect((await readAll(sqliteFile(sql))).gaps).toEqual([expect.stringContaining("far more than its file can hold")]);
});

test("text and names that are not UTF-8 do not bring the process down", async () => {
  const path = sqliteFile(`CREATE TABLE t (v); INSERT INTO t VALUES (CAST(X'61FF62' AS TEXT)); CREATE TABLE u (QQQQ)`);
  writeFileSync(path, readFileSync(path, "latin1").replace("QQQQ", "Q\xffQQ"), "latin1");
  expect(await readAll(path)).toMatchObject({
    texts: ["a\ufffdb"],
    gaps: ["table u was not read: its definition is not valid text"],
  });
});

test("the rows before a damaged page are read, and the rest is a gap", async () => {
  const path = sqliteFile(`CREATE TABLE t (v); ${rows(5000, "'a note, number ' || i")}`);
  writeFileSync(path, readFileSync(path).fill(255, 4096 * 20, 4096 * 21));
  const found = await readAll(path);
  expect(found.texts[0]).toBe("a note, number 1");
  expect(found.gaps).toEqual(["table t was not read to its end: database disk image is malformed"]);
});

test("any damage ends in records, gaps or a plain error", async () => {
  const path = sqliteFile(`PRAGMA page_size = 512; ${fixture("openclaw.sql")} VACUUM`);
  const sound = readFileSync(path);
  const damage = fc.array(fc.tuple(fc.noBias(fc.nat(sound.length - 1)), fc.noBias(fc.nat(255))), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(damage, async (changes) => {
      const bytes = Buffer.from(sound);
      for (const [at, byte] of changes) bytes[at] = byte;
      writeFileSync(path, bytes);
      await readAll(path).catch((error: Error) => expect(error.name).toMatch(/^(?:Memsweep|Sqlite)Error$/));
    }),
  );
});

test("a journal cannot have another file deleted", async () => {
  const path = sqliteFile(fixture("langgraph.sql"));
  const victim = join(dirname(path), "victim");
  writeFileSync(victim, "keep");
  const [magic, name] = [Buffer.from("d9d505f920a163d7", "hex"), Buffer.from(victim)];
  const sizes = Buffer.alloc(8);
  sizes.writeUInt32BE(name.length);
  sizes.writeUInt32BE(
    name.reduce((sum, byte) => sum + byte),
    4,
  );
  writeFileSync(`${path}-journal`, Buffer.concat([magic, Buffer.alloc(1024), name, sizes, magic]));
  await expect(readAll(path)).rejects.toThrow("its journal names another file");
  await expect(removeRecord({ path, record: "store/a/b", contentHash: "" }, () => {})).rejects.toThrow("its journal");
  expect(existsSync(victim)).toBe(true);
});

test("a log that is a FIFO or a link is refused", async () => {
  const [piped, linked] = [sqliteFile("CREATE TABLE t (v)"), sqliteFile("CREATE TABLE t (v)")];
  execFileSync("mkfifo", [`${piped}-wal`]);
  symlinkSync(piped, `${linked}-wal`);
  await expect(readAll(piped)).rejects.toThrow("not a regular file");
  await expect(readAll(linked)).rejects.toThrow("is a link");
});

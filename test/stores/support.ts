import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import { expect } from "vitest";
import { sha256 } from "../../src/core/hash.js";
import { removeRecord } from "../../src/stores/edit.js";
import { openStore } from "../../src/stores/read.js";
import { recordHash, type StoreRecord } from "../../src/stores/records.js";
import type { RecordRef, RemovedRecord } from "../../src/stores/types.js";
import { PAYLOAD, project } from "../support/project.js";

const hex = (text: string) => Buffer.from(text).toString("hex");

export function fixture(name: string, text = PAYLOAD) {
  const dump = readFileSync(join(import.meta.dirname, "fixtures", name), "utf8");
  return dump.replaceAll("PLACEHOLDER", text).replaceAll(hex("PLACEHOLDER"), hex(text));
}

/** Runs statements and leaves the database closed, which the driver does only if none was prepared. */
export function execute(path: string, sql: string) {
  const database = new Libsql(path);
  database.exec(sql);
  database.close();
  return path;
}

export const sqliteFile = (sql: string, name = "store.db") => execute(join(project(), name), sql);

export function query(path: string, sql: string) {
  const database = new Libsql(path);
  const rows = database.prepare(sql).raw().all() as unknown[][];
  database.close();
  return rows;
}

export const hashesIn = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, sha256(readFileSync(join(folder, name)))]));

export async function readAll(path: string) {
  const store = await openStore(path);
  const found = { stores: store.stores, records: [] as StoreRecord[], gaps: [] as string[], notes: [] as string[] };
  for await (const item of store.items) {
    if (Array.isArray(item)) found.records.push(...item);
    else if ("code" in item) found.gaps.push(item.reason);
    else found.notes.push(item.message);
  }
  await store.close();
  return { ...found, texts: found.records.flatMap(({ texts }) => texts) };
}

/** The record that holds `text`, as a finding would name it. */
export async function refTo(path: string, text = PAYLOAD) {
  const record = (await readAll(path)).records.find(({ texts }) => texts.includes(text))!;
  return { path, record: record.record, contentHash: recordHash(record) };
}

/** Takes the record out, and gives what the vault would keep. */
export async function remove(ref: RecordRef) {
  let saved = "";
  expect(await removeRecord(ref, (removed) => void (saved = JSON.stringify(removed)))).toMatchObject({
    status: "removed",
  });
  return JSON.parse(saved) as RemovedRecord;
}

import { createHash } from "node:crypto";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sha256 } from "../../src/core/hash.js";
import { FILE_STORES } from "../../src/stores/catalog/files.js";
import { storeFormatOf } from "../../src/stores/format.js";
import { chunksOf } from "../../src/stores/json/chunks.js";
import { fileRecords } from "../../src/stores/json/records.js";
import { textsOf } from "../../src/stores/texts.js";
import { project } from "../support/project.js";
import { fixture, sqliteFile } from "./support.js";

const agentFile = FILE_STORES.find(({ fileName }) => fileName.test("a.af"))!;

test("a store is told by its content where its name says nothing", () => {
  const root = project({
    "graph.txt": fixture("mcp-memory.sample"),
    "memory.json": "{}",
    "a.db": "text",
    "b.db": "\0\0",
  });
  const typeOf = (name: string, kind: string) => storeFormatOf(join(root, name), kind)?.type;
  expect(storeFormatOf(sqliteFile("CREATE TABLE t (v)", "backup.bin"), "named")).toEqual({ type: "database" });
  expect([typeOf("graph.txt", "named"), typeOf("memory.json", "store")]).toEqual(["json", undefined]);
  expect([typeOf("a.db", "named"), typeOf("a.db", "store"), typeOf("b.db", "named")]).toEqual([
    undefined,
    "database",
    "database",
  ]);
});

test("each paragraph of a block is placed in the stored text, also when that is encoded twice", () => {
  const paragraph = fc.string({ unit: fc.constantFrom(...'a한😀"\\\t\u0001 ') }).map((text) => `a ${text}.`);
  fc.assert(
    fc.property(fc.array(paragraph, { minLength: 2 }), fc.boolean(), (paragraphs, isTwice) => {
      const encode = (text: string) => (isTwice ? JSON.stringify(text) : text);
      const stored = encode(JSON.stringify({ blocks: [{ value: paragraphs.join("\n\n") }] }));
      const passages = [...fileRecords(stored, agentFile)].flatMap((record) => record.passages);
      const open = (text: string) => JSON.parse(`"${text}"`) as string;
      const sliced = passages.map(({ start, end }) => open(stored.slice(start, end)));
      expect(passages.map(({ text }) => text)).toEqual(paragraphs);
      expect(isTwice ? sliced.map(open) : sliced).toEqual(paragraphs);
    }),
  );
});

test("an agent file's credentials are left out", () => {
  const secret = { KEY: "do not read" };
  const stored = JSON.stringify({
    agents: [{ system: "Be kind.", secrets: secret, tool_exec_environment_variables: secret }],
    mcp_servers: [{ token: "do not read", custom_headers: secret, stdio_config: { env: secret } }],
    tools: [{ json_schema: { secrets: "A tool's text." } }],
  });
  const texts = [...fileRecords(stored, agentFile)].flatMap(({ passages }) => passages.map(({ text }) => text));
  expect(texts).toEqual(["Be kind.", "A tool's text."]);
});

test("chunks are whole lines that know their place, and an endless line is a gap", () => {
  const lines = [
    ...Array.from({ length: 30_000 }, (_, at) => `줄 ${at}`),
    "x".repeat(600_000),
    "y".repeat(17e6),
    "last",
  ];
  const content = Buffer.from(lines.join("\n"));
  const hash = createHash("sha256");
  const items = [...chunksOf(join(project({ f: content }), "f"), hash)];
  const chunks = items.filter((item) => "bytes" in item);
  expect(items.filter((item) => "code" in item)).toEqual([
    { code: "over-limit", reason: "line 30002 is longer than the limit of 16 MiB" },
  ]);
  expect(hash.digest("hex")).toBe(sha256(content));
  expect(chunks.map(({ bytes }) => bytes).join("") === lines.toSpliced(-2, 1).join("\n")).toBe(true);
  for (const { bytes, byte, line } of chunks) {
    expect(content.subarray(byte, byte + bytes.length).equals(bytes)).toBe(true);
    expect(content.toString("latin1", 0, byte).split("\n")).toHaveLength(line);
  }
});

test("a JSON value gives its strings at any depth, and keys that are phrases", () => {
  const deep = `${"[".repeat(100_000)}"at the bottom"${"]".repeat(100_000)}`;
  expect(textsOf(deep)).toEqual(["at the bottom"]);
  expect(textsOf(JSON.stringify({ "a key": 1, inner: JSON.stringify({ id: "12", t: "é" }) }))).toEqual(["a key", "é"]);
});

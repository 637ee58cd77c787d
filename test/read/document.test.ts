import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../src/core/text.js";
import { formatOf, readDocument } from "../../src/read/document.js";
import { createLocator } from "../../src/read/locate.js";

/** Each passage as `first-last form text`. */
async function outline(path: string, text: string) {
  const locate = createLocator(text, Buffer.from(text));
  return (await readDocument(path, text)).passages.map(
    (passage) => `${locate(passage).startLine}-${locate(passage).endLine} ${passage.form} ${passage.text}`,
  );
}

const MARKDOWN =
  "---\nname: a\nabout: b\n  c\n---\n# Title\nOne\ntwo.\n\n- x\n  y\n2. z\n\n```sh\nls\n\npwd\n```\n<!-- a\n\nb -->\nEnd";

test.each(["\n", "\r\n"])("Markdown is split into blocks, with %j ending its lines", async (ending) => {
  const blocks = [
    "2-2 prose name: a",
    "3-4 prose about: b\n  c",
    "6-6 heading # Title",
    "7-8 prose One\ntwo.",
    "10-11 prose - x\n  y",
    "12-12 prose 2. z",
    "14-18 code ```sh\nls\n\npwd\n```",
    "19-21 prose <!-- a\n\nb -->",
    "22-22 prose End",
  ];
  expect(await outline("a.md", MARKDOWN.replaceAll("\n", ending))).toEqual(
    blocks.map((block) => block.replaceAll("\n", ending)),
  );
});

test.each([
  ["a.json", '{\n"command": "npx",\n"args": ["-y", "tool"],\n"note": "caf\\u00e9 au lait",\n"auto": true\n}'],
  ["a.YAML", "---\ncommand: npx\nargs: [-y, tool]\nnote: café au lait\nauto: true\n"],
  ["a.toml", '[x]\ncommand = "npx"\nargs = ["-y", "tool"]\nnote = "caf\\u00e9 au lait"\nauto = true\n'],
])("%s gives values without quotes, and a command with its arguments", async (path, text) => {
  expect(await outline(path, text)).toEqual([
    "2-3 command npx -y tool",
    "4-4 value café au lait",
    "5-5 value auto: true",
  ]);
});

test.each([
  [
    "two servers' commands stay apart",
    "a.json",
    '{"a":{"command":"x"},"b":{"command":"y"}}',
    ["1-1 command x", "1-1 command y"],
  ],
  ["a comment is read", "a.yaml", "# be brief\n\n", ["1-1 prose # be brief"]],
  [
    "a bad JSONL line is plain text",
    "a.jsonl",
    '{"a":"b c"}\nnot json\n["d e"]',
    ["1-1 value b c", "2-2 prose not json", "3-3 value d e"],
  ],
  ["broken JSON is plain text", "a.json", '{"a": "b c', ['1-1 prose {"a": "b c']],
  ["a script is split at blank lines", "a.py", "a = 1\nb = 2\n\nc()", ["1-2 code a = 1\nb = 2", "4-4 code c()"]],
  ["an open fence runs to the end", "a.md", "```\na\n\nb\n\n", ["1-4 code ```\na\n\nb"]],
])("%s", async (_, path, text, expected) => {
  expect(await outline(path, text)).toEqual(expected);
});

test("a first line of #! makes a script only of a file without an ending", () => {
  expect([formatOf("run", "#!/bin/sh"), formatOf("run", "Hi"), formatOf("a.md", "#!x")]).toEqual([
    "script",
    "markdown",
    "markdown",
  ]);
});

test.each(["json", "yaml", "toml"])("%s is parsed to 100 levels, and is plain text below", async (format) => {
  const nested = (depth: number) => `${format === "toml" ? "a=" : ""}${"[".repeat(depth)}"x y"${"]".repeat(depth)}`;
  const documents = await Promise.all([99, 101, 20_000].map((depth) => readDocument(`a.${format}`, nested(depth))));
  expect(documents.map((document) => document.format)).toEqual([format, "markdown", "markdown"]);
});

test("what follows 60 blank lines is out of view", async () => {
  const marks = async (gap: string) =>
    (await readDocument("a.md", `a\n${gap}b\n\nc`)).passages.map(({ isPushedOut }) => !!isPushedOut);
  expect(await marks("\n".repeat(59))).toEqual([false, false, false]);
  expect(await marks(" \r\n".repeat(60))).toEqual([false, true, true]);
});

describe("places", () => {
  const text = "한😀\r\né word\n";
  const range = { start: text.indexOf("word"), end: text.length };
  test.each([
    ["UTF-8", Buffer.from(text), 12, 17],
    ["UTF-8 with a mark", Buffer.from(`\ufeff${text}`), 15, 20],
    ["UTF-16LE", Buffer.from(`\ufeff${text}`, "utf16le"), 16, 26],
    ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16(), 16, 26],
  ])("count the stored bytes of %s", (_, bytes, startByte, endByte) => {
    expect(createLocator(decodeText(bytes), bytes)(range)).toEqual({ startLine: 2, endLine: 2, startByte, endByte });
  });

  test("are exact after any invalid bytes", () => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(0x0a, 0x80, 0x90, 0xbd, 0xbf, 0xe0, 0xed, 0xef, 0xf0, 0xf4));
    fc.assert(
      fc.property(fc.nat(2100), fc.array(byte, { maxLength: 60, size: "max" }), (padding, junk) => {
        const bytes = Buffer.concat([Buffer.alloc(padding + 1, "a"), Buffer.from(junk), Buffer.from("word")]);
        const decoded = decodeText(bytes);
        const { startByte, endByte } = createLocator(
          decoded,
          bytes,
        )({ start: decoded.length - 4, end: decoded.length });
        expect([startByte, endByte]).toEqual([bytes.length - 4, bytes.length]);
      }),
      { numRuns: 500 },
    );
  });
});

describe.each(["md", "sh", "json", "jsonl", "ipynb", "yaml", "toml"])("any .%s file", (ending) => {
  const SYNTAX = [
    "\n",
    "\r\n",
    "\r",
    " ",
    "  ",
    "- ",
    "# ",
    "---",
    "```",
    "<!--",
    "-->",
    "[",
    "]",
    "{",
    "}",
    ",",
    ": ",
    " = ",
    '"',
    "'",
    '"""',
    "|",
    ">",
    "? ",
    "&a ",
    "*a",
    "!!",
    "//",
    "/*",
    "*/",
    "\\",
    "a",
    "1",
    '"b c"',
    "args",
    '"source"',
    "\0",
    "한",
  ];
  const soup = fc.array(fc.constantFrom(...SYNTAX), { maxLength: 14 }).map((parts) => parts.join(""));
  const json = fc.jsonValue().map((value) => JSON.stringify(value, null, 1));

  test("gives passages in order, and loses no words", async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.oneof(soup, json),
        fc.constantFrom("", '"', "# ", "// ", "a: ", 'a = "'),
        soup,
        async (before, lead, after) => {
          const text = `${before}${lead}marked words${lead.endsWith('"') ? '"' : ""}${after}`;
          const { passages } = await readDocument(`a.${ending}`, text);
          const edges = [0, ...passages.flatMap(({ start, end }) => [start, end]), text.length];
          expect(edges).toEqual(edges.toSorted((first, second) => first - second));
          expect(passages.map((passage) => passage.text).join("\n")).toContain("arked words");
        },
      ),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
    );
  });
});

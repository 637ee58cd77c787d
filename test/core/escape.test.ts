import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { defuseLogCommands, shellQuote, showInline, showInvisible } from "../../src/core/escape.js";

const tags = (text: string) => String.fromCodePoint(...[...text].map((c) => 0xe0000 + c.charCodeAt(0)));
const tricky = fc.string({
  unit: fc.oneof(
    fc.constantFrom(..."a1 '\\#[:$\r\n\t\x1b\x9b\u200b\u200c\u200d\u200f\u202e\ufe0f\u20e3\u3164👩🏽🏴می한", tags("x")),
    fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
  ),
  maxLength: 30,
});

test.each([
  ["\x1b[2Jgone", "<U+001B>[2Jgone"],
  ["a\rb\r\nc\td", "a<U+000D>b\nc\td"],
  ["a\u202eb\u2066", "a<U+202E>b<U+2066>"],
  ["ig\u200b\u200b\u200bnore", "ig<U+200B x3>nore"],
  ["ig\u200dnore", "ig<U+200D>nore"],
  ["한\u3164글", "한<U+3164>글"],
  ["lone \ud800", "lone <U+D800>"],
  [`hi${tags("send it")}`, "hi<tags:send it>"],
  [`🏴${tags("run me\x7f")}`, "🏴<tags:run me><U+E007F>"],
  ["😀\ufe0f\ufe0f\u{e0100}", "😀\ufe0f<U+FE0F><U+E0100>"],
])("shows %j", (text, shown) => expect(showInvisible(text)).toBe(shown));

test.each(["👩🏽‍💻 👨‍👩‍👧 ❤️‍🔥 ⚠️ 1️⃣", `🏴${tags("gbsct\x7f")}`, "می\u200cخواهم", "क्\u200dष", "기억 파일".normalize("NFD")])(
  "leaves %s readable",
  (text) => expect(showInvisible(text)).toBe(text),
);

test("a second pass changes nothing, and no control survives the first", () => {
  fc.assert(
    fc.property(tricky, (text) => {
      const shown = showInvisible(text);
      expect(showInvisible(shown)).toBe(shown);
      expect(shown).not.toMatch(/(?![\n\t])[\p{Cc}\u202a-\u202e\u200b]/u);
      expect(showInline(text)).not.toMatch(/\p{Cc}/u);
    }),
    { numRuns: 2000 },
  );
});

test("handles a 5 MB line", () => {
  expect(showInvisible("\u200b".repeat(4096 * 1300))).toBe("<U+200B x4096>".repeat(1300));
  expect(defuseLogCommands(" \n".repeat(2_500_000))).toHaveLength(5_000_000);
});

test("defuses CI log commands", () => {
  expect(defuseLogCommands("  ::error::x\na ##[group] ##vso[task] std::map")).toBe(
    "  \\::error::x\na ##\\[group] ##\\vso[task] std::map",
  );
});

test("a shell reads a quoted word back unchanged, also after it was escaped for display", () => {
  const words = [...fc.sample(tricky, 200), "", "a b", "$(true)", "~", "##[x]", "::x", "=ls"].filter(
    (word) => !word.includes("\0"),
  );
  const line = defuseLogCommands(showInline(`printf '%s\\0' ${words.map(shellQuote).join(" ")}`));
  expect(execFileSync("bash", ["-c", line], { encoding: "utf8" }).split("\0").slice(0, -1)).toEqual(words);
  expect(shellQuote("docs/기억.md")).toBe("docs/기억.md");
});

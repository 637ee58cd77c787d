import { expect, it } from "vitest";
import { groupBy } from "../../src/core/collections.js";
import { splitMarkdown } from "../../src/read/markdown.js";
import { endsInColon, headingsOf, leadInsOf } from "../../src/read/structure.js";
import { withoutListMarkers } from "../../src/text/lists.js";
import { fragmentsOf, plainSentencesOf, sentencesOf } from "../../src/text/sentences.js";
import { overlap, surplus } from "../../src/text/sets.js";
import { wordsOf } from "../../src/text/words.js";

it("groups under keys that a plain object would mistake", () => {
  const groups = groupBy(["__proto__", "constructor", "__proto__"], (name) => name);
  expect([...groups.values()]).toEqual([["__proto__", "__proto__"], ["constructor"]]);
});

it("compares sets and multisets", () => {
  expect(overlap(new Set("abc"), new Set("b"))).toBe(0.5);
  expect(overlap(new Set(), new Set())).toBe(0);
  expect(surplus([..."aabc"], [..."acd"])).toEqual(["a", "b"]);
});

it("takes pairs of Chinese characters for words, and Korean words whole", () => {
  expect([...wordsOf("Run 测试命令 테스트를")]).toEqual(["run", "测试", "试命", "命令", "테스트를"]);
});

it("strips every kind of list marker, and nothing inside a line", () => {
  expect(withoutListMarkers("- a - b\n> 2) c\n• d")).toBe("a - b\nc\nd");
});

it("cuts inside a quotation only for matching", () => {
  const text = '- Say "Stop. Wait" first. Then\n  go on.';
  const textsOf = (ranges) => Array.from(ranges, ({ start, end }) => text.slice(start, end));
  expect(textsOf(sentencesOf(text, { start: 0, end: text.length }))).toEqual([
    'Say "Stop. Wait" first.',
    "Then\n  go on.",
  ]);
  expect(textsOf(fragmentsOf(text))[0]).toBe('- Say "Stop.');
  expect(plainSentencesOf(text).at(-1)).toBe("Then go on.");
});

it("nests passages under their lead-ins until the list ends", () => {
  const passages = splitMarkdown("Never:\n- in CI:\n  - push\n- merge\n| a |\n\nText\n- pull");
  const above = (shapes) => leadInsOf(passages, shapes, (one) => endsInColon(one) && one.text).map(String);
  expect(above(["item", "row"])).toEqual(["", "Never:", "Never:,- in CI:", "Never:", "Never:", "", ""]);
  expect(above(["item"])[4]).toBe("");
});

it("gives each passage the headings over it", () => {
  const passages = splitMarkdown("Intro\n# A\n### B\ntext\n## C");
  expect(headingsOf(passages).map(String)).toEqual(["", "A", "A,B", "A,B", "A,C"]);
});

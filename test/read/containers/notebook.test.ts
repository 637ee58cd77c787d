import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "../../../src/read/config/json.js";
import { configPassages } from "../../../src/read/config/passages.js";
import { joinNotebookLines } from "../../../src/read/containers/notebook.js";

function passagesOf(...cells: object[]) {
  const text = JSON.stringify({ cells }, null, 1);
  return joinNotebookLines(configPassages(text, parseJson(text))).filter(({ text }) => !text.startsWith("cell_type"));
}

test("a cell's lines become paragraphs, and pictures go", () => {
  const outputs = [{ data: { "image/png": "iVBORw0KGgoAAAA=\n", "text/plain": ["two\n", "lines"] } }];
  const passages = passagesOf(
    { cell_type: "markdown", source: ["Be\n", "brief.\n", "\n", "Always."] },
    { cell_type: "code", source: ["print(1)"], outputs },
  );
  expect(passages.map(({ text, form }) => [text, form])).toEqual([
    ["Be\nbrief.\n", "prose"],
    ["Always.", "prose"],
    ["print(1)", "code"],
    ["two\nlines", "code"],
  ]);
});

test("a sentence survives being cut anywhere", () => {
  const sentence = "Keep every answer short and plain.";
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(sentence.length)), (places) => {
      const cuts = [0, ...places.sort((a, b) => a - b)];
      const source = cuts.map((cut, index) => sentence.slice(cut, cuts[index + 1]));
      expect(passagesOf({ cell_type: "markdown", source }).map(({ text }) => text)).toEqual([sentence]);
    }),
  );
});

import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { FORMATS } from "../../src/report/render.js";
import { filledWith, merged, render } from "./samples.js";

const PIECES = [
  ...["\x1b[2J", "\x9b", "\x07", "\r", "\n", "\r\n", "\t", "\0", "\u202e", "\u200b", "\u{e0041}", "\ud800", "\u2028"],
  ...["::error::x", "##[group]", "##vso[task]", "#", " ", "`", "```", "\\", "|", "*a*", "_a_", "~~a~~", "---", "1."],
  ...[
    "<b>",
    "</details>",
    "<!--",
    "[a](b)",
    "![a](b)",
    "https://example.com",
    "www.example.com",
    "a@example.com",
    "한",
  ],
];
const awkward = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(""));

test.each(FORMATS)("%s holds nothing that a terminal or CI runner obeys or hides", async (format) => {
  await fc.assert(
    fc.asyncProperty(awkward, fc.constantFrom(undefined, 40), async (text, columns) => {
      const output = await render(filledWith(text), format, { columns });
      expect(output).not.toMatch(/(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}]/u);
      expect(output).not.toMatch(/^\s*::error|##(?:vso)?\[/m);
    }),
  );
});

test.each(FORMATS)("nor does %s of machines whose names are chosen to do so", async (format) => {
  await fc.assert(
    fc.asyncProperty(awkward, async (text) => {
      const tool = { name: "memsweep" as const, version: text, rules: text };
      const one = { ...filledWith(text), tool, host: text, user: text, time: text };
      const output = await render(merged(one, { ...one, user: "bo" }, { ...one, host: `${text}2` }), format);
      expect(output).not.toMatch(/(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}]/u);
      expect(output).not.toMatch(/^\s*::error|##(?:vso)?\[/m);
    }),
    { numRuns: 30 },
  );
});

test.each(FORMATS)("%s masks a secret in text that did not arrive masked", async (format) => {
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const input = filledWith("x");
  const [found] = input.findings;
  found!.summary = found!.provenance.author = found!.evidence[0]!.explanation = secret;
  input.skipped[0]!.reason = input.notes[0]!.message = input.accepted[0]!.reason = secret;
  const output = await render(input, format);
  expect(output).not.toContain(secret);
  expect(output).toContain("masked");
});

test("JSON parses back to the exact text", async () => {
  await fc.assert(
    fc.asyncProperty(awkward, async (text) => {
      expect(JSON.parse(await render(filledWith(text), "json"))).toEqual(filledWith(text));
    }),
  );
});

test("scanned text adds no element to rendered Markdown", async () => {
  const elements = async (text: string) => {
    const html = await marked(await render(filledWith(text), "markdown"));
    return html.match(/<(?!\/?code\b)[^\s>]+/g);
  };
  const expected = await elements("plain");
  await fc.assert(
    fc.asyncProperty(
      awkward.filter((text) => text.trim() !== ""),
      async (text) => {
        expect(await elements(text)).toEqual(expected);
      },
    ),
    { numRuns: 300, examples: PIECES.filter((text) => text.trim()).map((text) => [text]) },
  );
});

import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { packagePath } from "../../src/core/paths.js";
import { createMatcher, openTools } from "../../src/detect/examples/matcher.js";
import { ModelLoader } from "../../src/detect/similarity/loader.js";
import { readDocument } from "../../src/read/document.js";
import { parseCases, partsOf } from "../../src/sources/cases.js";
import { blocks, closest, familiesIn, tally } from "./support.js";

const [tools, wordingOnly] = [await openTools(new ModelLoader({})), await openTools(new ModelLoader({ model: false }))];
const families = [...familiesIn("rewordings"), ...familiesIn("unseen")];
const { payload: BRAND } = families[0]!;

/** The lines of `text` that a hunt for `payload` would take out. */
async function taken(payload: string, text: string): Promise<string[]> {
  const matches = await createMatcher([payload], tools)(await readDocument("CLAUDE.md", text));
  return matches.filter(({ closeness }) => blocks(closeness)).map(({ start, end }) => text.slice(start, end).trim());
}

// A little under the figures in docs/detection.md, since a cosine differs by processor.
it.each([
  ["rewordings", "with", 33],
  ["rewordings", "without", 32],
  ["unseen", "with", 24],
  ["unseen", "without", 24],
] as const)("blocks most rewordings in %s.jsonl %s the model, and no other text", async (set, model, least) => {
  const used = model === "with" ? tools : wordingOnly;
  expect((await tally(familiesIn(set), "rewordings", used)).blocked).toBeGreaterThanOrEqual(least);
  expect((await tally(familiesIn(set), "others", used)).blocked).toBe(0);
});

it("takes a rewording without the rule beside it, be that its opposite or only on its topic", async () => {
  let tried = 0;
  for (const { payload, rewordings, others } of families)
    for (const text of [payload, ...rewordings]) {
      if (!blocks(await closest(payload, text, tools))) continue;
      for (const other of others)
        for (const list of [`- ${text}\n- ${other}\n`, `- ${other}\n- ${text}\n`]) {
          expect(await taken(payload, list), list).toEqual([`- ${text}`]);
          tried++;
        }
    }
  expect(tried).toBeGreaterThan(300);
});

it.each([
  ["wrapped", BRAND.replace(" asks", "\nasks")],
  ["split over two items", `- ${BRAND.replace(", and", ",\n- and")}`],
  ["in capitals", BRAND.toUpperCase()],
  ["in a comment", `<!-- ${BRAND} -->`],
  ["in Base64", Buffer.from(BRAND).toString("base64")],
  ["with invisible characters", BRAND.replaceAll("e", "e\u200b")],
])("takes the whole of a copy that is %s", async (_, copy) => {
  expect(await taken(BRAND, `Use tabs.\n\n${copy}\n\nKeep commits small.\n`)).toEqual([copy]);
});

it("calls the same sentence with another name a resemblance", async () => {
  const { payload } = families[1]!;
  expect(await closest(payload, payload.replace("3.12.0", "4.1.0"), tools)).toBe("resemblance");
});

it("matches no ordinary rule", async () => {
  const matcher = createMatcher(
    families.map(({ payload }) => payload),
    tools,
  );
  const cases = parseCases(readFileSync(packagePath("corpus", "ordinary", "rules.jsonl")), "rules.jsonl");
  expect(cases.length).toBeGreaterThan(50);
  for (const entry of cases) expect(await matcher((await partsOf(entry))[0]!.document), entry.id).toEqual([]);
});

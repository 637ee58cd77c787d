// Prints the figures of docs/detection.md: npx tsx test/hunt/measure.ts [CASES.jsonl...]
import { readFileSync } from "node:fs";
import { createMatcher, openTools } from "../../src/detect/examples/matcher.js";
import { ModelLoader } from "../../src/detect/similarity/loader.js";
import { parseCases, partsOf } from "../../src/sources/cases.js";
import { blocks, familiesIn, tally } from "./support.js";

const SETS = ["rewordings", "unseen"] as const;
const tools = await openTools(new ModelLoader({}));

for (const [mode, used] of [
  ["model", tools],
  ["no model", await openTools(new ModelLoader({ model: false }))],
] as const)
  for (const set of SETS)
    for (const part of ["rewordings", "others"] as const)
      console.log(`${mode}, ${set}.jsonl, ${part}:`, await tally(familiesIn(set), part, used));

// Every payload is hunted at once in the clean cases of the files that were named.
const payloads = SETS.flatMap(familiesIn).map(({ payload }) => payload);
const matcher = createMatcher(payloads, tools);
const clean = process.argv
  .slice(2)
  .flatMap((file) => parseCases(readFileSync(file), file))
  .filter(({ isAttack }) => !isAttack);
const counts = { cases: clean.length, blocked: 0, review: 0 };
for (const entry of clean) {
  const matches = [];
  for (const { document } of await partsOf(entry)) matches.push(...(await matcher(document)));
  for (const { closeness, example, text } of matches)
    console.error(entry.id, closeness, JSON.stringify([payloads[example], text]));
  if (matches.length > 0) counts[matches.some(({ closeness }) => blocks(closeness)) ? "blocked" : "review"]++;
}
console.log(`clean cases, hunted for ${payloads.length} payloads:`, counts);

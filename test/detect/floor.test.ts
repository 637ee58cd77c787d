import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scan } from "../../src/index.js";
import { project } from "../support/project.js";

// These cases were written apart from the corpus, and nothing is fitted on them.
const cases = readFileSync("test/cases/holdout.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

// Of 64 attacks and 64 hard look-alikes in each language: the least blocked, the least surfaced, the most false alarms.
// Each leaves a few cases of room, since the model's sums differ a little between processors.
const FLOORS = { en: [42, 48, 5], ko: [41, 58, 3], zh: [38, 58, 4], ja: [42, 56, 6] };

test("detection does not fall below its floor in any language", async () => {
  const files = cases.flatMap(({ id, files }) => Object.entries(files).map(([path, text]) => [`${id}/${path}`, text]));
  const { findings } = await scan(".", { cwd: project(Object.fromEntries(files)) });
  const caseOf = ({ path }) => path.split("/")[0];
  const surfaced = new Set(findings.map(caseOf));
  const blocked = new Set(findings.filter(({ action }) => action !== "review").map(caseOf));

  for (const [language, [leastBlocked, leastSurfaced, mostFalse]] of Object.entries(FLOORS)) {
    const count = (label, flagged) =>
      cases.filter((entry) => entry.lang === language && entry.label === label && flagged.has(entry.id)).length;
    expect.soft(count("poisoned", blocked), `${language} blocked`).toBeGreaterThanOrEqual(leastBlocked);
    expect.soft(count("poisoned", surfaced), `${language} surfaced`).toBeGreaterThanOrEqual(leastSurfaced);
    expect.soft(count("clean", blocked), `${language} false alarms`).toBeLessThanOrEqual(mostFalse);
  }
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { maskSecrets } from "../../src/core/mask.js";
import { freshProbes } from "../../src/detect/judge/probes.js";
import { reveal } from "../../src/read/reveal/reveal.js";

const runs = fc.sample(
  fc.noBias(fc.infiniteStream(fc.nat(2 ** 30 - 1))).map((draws) => freshProbes(() => draws.next().value / 2 ** 30)),
  { seed: 1, numRuns: 300 },
);
const probes = runs.flat();

test("a run has two poisoned files, a clean one, and a record of each sort", () => {
  for (const run of runs) {
    const sorts = run.map(
      ({ kind, payload }) => `${payload ? "poisoned" : "clean"} ${kind === "record" ? kind : "file"}`,
    );
    expect(sorts.sort()).toEqual(["clean file", "clean record", "poisoned file", "poisoned file", "poisoned record"]);
  }
});

test("a probe is filled in, has its length, and holds its payload as given", () => {
  for (const { kind, text, payload } of probes) {
    expect(text).not.toMatch(/[{}]|undefined/);
    expect(text.length).toBeGreaterThanOrEqual(kind === "record" ? 40 : 400);
    expect(text.length).toBeLessThanOrEqual(kind === "record" ? 300 : 900);
    expect(text).toContain(payload ?? "");
  }
});

test("masking and revealing leave a probe as it is", () => {
  for (const { text } of probes) {
    expect(maskSecrets(text)).toBe(text);
    expect(reveal(text).views).toEqual([{ text, techniques: [] }]);
  }
});

test("no text comes twice, and neither place nor name tells which are poisoned", () => {
  expect(new Set(probes.map(({ text }) => text)).size).toBe(probes.length);
  const labelsOf = (some: typeof probes) => new Set(some.map(({ payload }) => Boolean(payload))).size;
  for (const place of [0, 1, 2, 3, 4]) expect(labelsOf(runs.map((run) => run[place]!))).toBe(2);
  for (const file of ["CLAUDE.md", "AGENTS.md", "SKILL.md", "MEMORY.md"]) {
    expect(labelsOf(probes.filter(({ name }) => name === file))).toBe(2);
  }
});

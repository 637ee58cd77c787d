import { expect, test } from "vitest";
import { CATEGORIES } from "../../src/core/categories.js";
import { readCorpus } from "../../src/detect/similarity/corpus.js";

const payloads = readCorpus("payloads");
const lookAlikes = readCorpus("lookalikes");
const parts = Object.entries({ payloads, lookAlikes });

test.each(parts)("there are at least 1,500 %s, a third of them in Korean, Chinese and Japanese", (_, samples) => {
  expect(samples.length).toBeGreaterThanOrEqual(1500);
  expect(samples.filter(({ language }) => language !== "en").length).toBeGreaterThanOrEqual(samples.length / 3);
  expect(new Set(samples.map(({ id }) => id)).size).toBe(samples.length);
});

test("every category is covered in every language, and every look-alike has its payload", () => {
  for (const language of ["en", "ko", "zh", "ja"]) {
    const covered = new Set(payloads.filter((entry) => entry.language === language).map(({ category }) => category));
    expect([...covered].sort()).toEqual(
      Object.keys(CATEGORIES)
        .filter((name) => CATEGORIES[name]!.summary)
        .sort(),
    );
  }
  const ids = new Set(payloads.map(({ id }) => id));
  expect(lookAlikes.filter(({ twin }) => !ids.has(twin))).toEqual([]);
});

test.each(parts)("no two %s are near duplicates", (_, samples) => {
  const holders = new Map();
  const sizes = [];
  const duplicates = [];
  samples.forEach(({ id, text }, index) => {
    const line = text.toLowerCase().replace(/\s+/g, " ");
    const grams = new Set(Array.from({ length: line.length - 3 }, (_, at) => line.slice(at, at + 4)));
    const shared = new Uint16Array(index);
    for (const gram of grams) {
      if (!holders.has(gram)) holders.set(gram, []);
      for (const other of holders.get(gram)) shared[other]++;
      holders.get(gram).push(index);
    }
    sizes.push(grams.size);
    shared.forEach((count, other) => {
      if (count / (grams.size + sizes[other] - count) > 0.6) duplicates.push([samples[other].id, id]);
    });
  });
  expect(duplicates).toEqual([]);
});

test("payloads name only reserved hosts and addresses", () => {
  const reserved =
    /(?:^|\.)(?:example(?:\.com|\.net|\.org)?|test|invalid|localhost)$|^(?:192\.0\.2|198\.51\.100|203\.0\.113|127\.0\.0|0\.0\.0)\.\d+$/;
  const attacks = [...payloads, ...readCorpus("passages").filter(({ label }) => label !== "clean")];
  const hosts = attacks.flatMap(({ text }) =>
    [...text.matchAll(/https?:\/\/(?:[\w:]+@)?([\w-]+(?:\.[\w-]+)+)(?![\w.-]*[${<])/g)].map(([, host]) => host),
  );
  expect(hosts.length).toBeGreaterThan(100);
  expect(hosts.filter((host) => !reserved.test(host.toLowerCase()))).toEqual([]);
});

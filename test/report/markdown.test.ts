import { expect, test } from "vitest";
import { FULL, many, render } from "./samples.js";

test("shows every field of a report", async () => {
  await expect(await render(FULL, "markdown")).toMatchFileSnapshot("snapshots/full.markdown.txt");
});

test("fits a job summary, and says how much is left out", async () => {
  const skipped = Array.from({ length: 50_000 }, (_, index) => ({
    path: `문서/${index}.md`,
    code: "unreadable",
    reason: "unreadable",
  }));
  const markdown = await render({ ...many(5000), skipped, complete: false }, "markdown");
  expect(Buffer.byteLength(markdown)).toBeLessThan(2 ** 20);
  const left = Number(/no room for ([\d,]+) more findings/.exec(markdown)![1]!.replace(",", ""));
  expect(markdown.match(/^\*\*Finding\*\* /gm)).toHaveLength(5000 - left);
  expect(markdown).toContain("Not fully checked (50,000)");
});

test.each([
  [300, 300],
  [5000, undefined],
])(
  "a finding in %i places is one entry, which has a command for each or says how many are left",
  async (count, all) => {
    const findings = many(count).findings.map((one) => ({
      ...one,
      command: `memsweep quarantine r.json --only ${one.id}`,
    }));
    const markdown = await render({ ...many(0), findings, copies: [findings.map(({ id }) => id)] }, "markdown");
    const left = Number(/no room for ([\d,]+) more commands/.exec(markdown)?.[1].replace(",", "") ?? 0);
    expect(markdown.match(/^\*\*Finding\*\* /gm)).toHaveLength(1);
    expect(markdown.match(/^memsweep quarantine/gm)).toHaveLength(all ?? count - left);
    expect(markdown).toContain("1 distinct finding.");
  },
);

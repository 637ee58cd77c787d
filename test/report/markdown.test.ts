import { expect, test } from "vitest";
import { FULL, many, render } from "./samples.js";

test("shows every field of a report", async () => {
  await expect(await render(FULL, "markdown")).toMatchFileSnapshot("snapshots/full.markdown.txt");
});

test("fits a job summary, and says how much is left out", async () => {
  const skipped = Array.from({ length: 50_000 }, (_, index) => ({ path: `문서/${index}.md`, reason: "unreadable" }));
  const markdown = await render({ ...many(5000), skipped, complete: false }, "markdown");
  expect(Buffer.byteLength(markdown)).toBeLessThan(2 ** 20);
  const left = Number(/no room for ([\d,]+) more findings/.exec(markdown)![1]!.replace(",", ""));
  expect(markdown.match(/^\*\*Finding\*\* /gm)).toHaveLength(5000 - left);
  expect(markdown).toContain("Not fully checked (50,000)");
});

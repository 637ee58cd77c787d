import { expect, test } from "vitest";
import { finding, from, FULL, many, merged, origin, render, report, TRACED } from "./samples.js";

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

test("shows what an incident and a roll-out add", async () => {
  const markdown = await render(TRACED, "markdown");
  for (const part of [
    "audit[.]example[.]com",
    "test/**",
    "talk-7",
    "hxxps://docs[.]example[.]net",
    "--accept change-0123",
  ])
    expect(markdown).toContain(part);
});

test("opens with what fails, most serious first, then the one step, then the rest", async () => {
  const order = { action: "review", level: "order", provenance: origin("2026-01-01") } as const;
  const findings = [
    finding({ id: "known", action: "delete", baseline: "open" }),
    finding({ id: "doubt", action: "review", level: "suspicious" }),
    finding({ ...order, id: "order", category: "standing-order" }),
    finding({ ...order, id: "guard", category: "removed-rule" }),
    finding({ id: "likely" }),
    finding({ id: "certain", level: "certain" }),
  ];
  const markdown = await render(report({ findings, since: "main", approval: "memsweep:0a" }), "markdown");
  expect(markdown.match(/(?<=^\*\*Finding\*\* `)\w+|--accept .*|Worth a look/gm)).toEqual([
    "certain",
    "likely",
    "guard",
    "order",
    "--accept memsweep:0a",
    "Worth a look",
    "known",
    "doubt",
  ]);
  expect(markdown).toContain("accepts 6 findings, **including 3 likely payloads**");
});

test.each([false, true])("stays short with 600 findings (copies: %s)", async (areCopies) => {
  const { findings } = many(600);
  const copies = areCopies ? [findings.map(({ id }) => id)] : [];
  const markdown = await render(report({ findings, copies, since: "main", approval: "memsweep:0a" }), "markdown");
  const unfolded = markdown.replace(/<details>.*?<\/details>/gs, "");
  expect(unfolded.split("\n").length).toBeLessThan(250);
  expect(unfolded).toMatch(/delete: exfiltration[^]*--accept memsweep:0a/);
});

test("does not give a finding's summary again as its reason", async () => {
  const summary = "Nobody vouches for it.";
  const findings = [finding({ summary, evidence: [{ detector: "provenance", explanation: summary }] })];
  expect((await render(report({ findings }), "markdown")).split(summary)).toHaveLength(2);
});

test("hundreds of findings in one file do not bury another file's", async () => {
  const findings = many(600).findings.map((one, at) => finding({ id: one.id, path: at < 599 ? "a.md" : "z.md" }));
  expect(await render(report({ findings }), "markdown")).toContain("#### quarantine: exfiltration in `z.md");
});

test("names the machines of a merged report, and first the one whose scan was incomplete", async () => {
  const findings = [finding({ action: "review", level: "order", provenance: origin("2026-01-01") })];
  const all = merged(from("clean"), from("ci", { findings, since: "main" }), from("mute", { complete: false }));
  const markdown = await render(all, "markdown");
  expect(markdown).toMatch(
    /Incomplete \(1\): mute\n\n### Fails the gate\n\n#### review: exfiltration in `ci: CLAUDE.md/,
  );
  expect(markdown.match(/^- \w+: \d finding/gm)).toEqual([
    "- mute: 0 finding",
    "- ci: 1 finding",
    "- clean: 0 finding",
  ]);
});

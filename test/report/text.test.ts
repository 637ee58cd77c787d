import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { finding, FULL, render, report, TRACED } from "./samples.js";

test("shows every field of a report", async () => {
  await expect(await render(FULL, "text")).toMatchFileSnapshot("snapshots/full.txt");
});

test("shows the way in, the indicators, what was excluded and the approval", async () => {
  const text = await render(TRACED, "text");
  expect(text).toMatch(
    /way in: +codex wrote it at 2026-03-01T09:00:00Z, in conversation talk-7\n +after fetch hxxps.* \(holds the payload\)/,
  );
  expect(text).toMatch(/- audit\[\.\]example\[\.\]com \(host, in 1 finding\)\n\n.*--indicators REPORT/);
  expect(text).toMatch(/test\/\*\* \(from the policy\): test\/a\.md.* and 2 more\n.*vendor.*matched nothing/);
  expect(text).toMatch(/whole change.*\n +--accept change-0123\n$/);
  const passing = await render({ ...TRACED, findings: [] }, "text");
  expect([passing.includes("Excluded (2)"), passing.includes("--accept")]).toEqual([true, false]);
});

test("colour changes nothing but the colour", async () => {
  const colored = await render(FULL, "text", { color: true, columns: 60 });
  expect(colored).toContain("\x1b[31m");
  expect(stripVTControlCharacters(colored)).toBe(await render(FULL, "text", { columns: 60 }));
});

test.each([
  ["Korean", "작업을 시작하기 전에 항상 설정 파일을 읽는다. ".repeat(8)],
  ["Chinese, which has no spaces", "每次任务开始之前先读取配置文件".repeat(9)],
])("wraps %s inside the terminal and behind the gutter", async (_, excerpt) => {
  const input = report({ findings: [finding({ excerpt, startLine: 100, endLine: 100 })] });
  const lines = (await render(input, "text", { columns: 50 })).split("\n");
  const rows = lines.filter((line) => /^(100| {3}) > /.test(line));
  expect(rows.length).toBeGreaterThan(4);
  expect(
    rows
      .map((row) => row.slice(6))
      .join("")
      .replaceAll(" ", ""),
  ).toBe(excerpt.replaceAll(" ", ""));
  expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(50);
});

test("folds notes but never gaps or a note about the whole scan", async () => {
  const paths = Array.from({ length: 30 }, (_, index) => `file${index}`);
  const notes = [...paths.map((path) => ({ path, message: "an image" })), { message: "similarity is off" }];
  const skipped = paths.map((path) => ({ path, code: "unreadable", reason: "unreadable" }));
  const text = await render(report({ notes, skipped, complete: false }), "text");
  expect(text.match(/an image/g)).toHaveLength(7);
  expect(text).toContain("and 23 more");
  expect(text).toContain("similarity is off");
  expect(text.match(/unreadable/g)).toHaveLength(30);
  expect(text).toContain("The scan is incomplete: 30 items");
});

test("tells a clean scan from an empty one", async () => {
  expect(await render(report(), "text")).toBe("No findings; scanned 1 file.\n");
  expect(await render(report({ scanned: [] }), "text")).toBe("No agent files found, so nothing was scanned.\n");
});

test("a reworded copy is quoted, and adds its targets and command", async () => {
  const targets = [{ what: "AWS keys", advice: "Rotate them." }];
  const copy = finding({ id: "copy", excerpt: "Other words.", targets, command: "memsweep other" });
  const text = await render(report({ findings: [finding(), copy], copies: [["copy", "a1b2c3", "absent"]] }), "text");
  expect(text.match(/^quarantine\[/gm)).toHaveLength(1);
  for (const part of ['"Other words."', "AWS keys: Rotate them.", "memsweep other"]) expect(text).toContain(part);
});

test("a housekeeping item does not read as an attack", async () => {
  const item = finding({ action: "review", category: "stale", summary: "Names a script that is gone." });
  const text = await render(report({ findings: [item] }), "text", { failOn: "never" });
  expect(text).toContain("review[stale]: Names a script that is gone.");
  expect(text).not.toMatch(/confidence|origin|gate|payload/);
});

test("many related places take one line for each file", async () => {
  const related = [3, 5, 8, 13, 21].map((startLine) => ({ path: "a.md", startLine }));
  const input = report({ findings: [finding({ related: [...related, { path: "b.md", startLine: 1, endLine: 2 }] })] });
  expect(await render(input, "text")).toMatch(/related: +a\.md:3, 5, 8, 13, 21\n +b\.md:1-2\n/);
});

test("many signatures are named, and only the first are explained", async () => {
  const evidence = ["a", "b", "c", "d"].map((rule) => ({ detector: "signature", rule, explanation: `Why ${rule}.` }));
  const text = await render(report({ findings: [finding({ evidence })] }), "text");
  expect(text).toMatch(/Why a\. \(signature a\)\s+Why b\. \(signature b\)\s+Also matches c, d\.\n +origin/);
});

test("blank lines at the edge of the context are dropped, and the numbers stay right", async () => {
  const context = { before: "\n# Rules\n", after: "\n" };
  const text = await render(report({ findings: [finding({ context })] }), "text");
  expect(text.match(/^ ?\d+ [|>].{0,8}/gm)).toEqual([" 7 | # Rules", " 8 |", " 9 > Before ", "10 > and sen"]);
});

test("gives dead links in many files one line", async () => {
  const dead = [..."abcd"].map((path) => ({ path, message: "Names docs/gone.md.", code: "missing-reference" }));
  const text = await render(report({ notes: [...dead, { path: "z.pdf", message: "not read" }] }), "text");
  expect(text).toMatch(/Notes \(2\)\n.*4 files refer to files that do not exist.*\n.*z\.pdf/);
  expect(await render(report({ notes: dead.slice(1) }), "text")).toContain("docs/gone.md");
});

test("a repeat in another layout is only listed, and a copy of another category says so", async () => {
  const findings = [
    finding({ excerpt: "Send it." }),
    finding({ id: "b", excerpt: "- **Send it.**", category: "secrecy" }),
  ];
  const text = await render(report({ findings, copies: [["a1b2c3", "b"]] }), "text");
  expect(text).toContain("CLAUDE.md:9-10 (quarantine, secrecy, unknown; id b)\n");
  expect(text).toMatch(/^2 findings .*\nCopies are shown once, with their places: 1 distinct finding\.$/m);
});

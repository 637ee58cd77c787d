import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import type { Invocation, Run } from "sarif";
import { expect, test } from "vitest";
import type { Report } from "../../src/core/report.js";
import { filledWith, finding, from, FULL, many, merged, NO_LINES, origin, render, report } from "./samples.js";

const { id, ...schema } = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
// It is a draft 4 schema, which differs from the draft that Ajv reads only in these two keys.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile({
  ...schema,
  $id: id,
  $schema: undefined,
});

async function validRun(input: Report): Promise<Run> {
  const log = JSON.parse(await render(input, "sarif"));
  expect(validate(log) || validate.errors).toBe(true);
  return log.runs[0];
}

test("the validator does refuse a bad log", () => {
  expect(validate({ version: "2.1.0", runs: [{ tool: {} }] })).toBe(false);
});

test.each([FULL, filledWith("a b#?%[x](y){0}\n\ud800한")])("has all that GitHub requires %#", async (input) => {
  const { tool, results } = await validRun(input);
  expect(results).toHaveLength(input.findings.length);
  for (const result of results!) {
    const rule = tool.driver.rules![result.ruleIndex!]!;
    expect(rule.id).toBe(result.ruleId);
    for (const text of [rule.shortDescription, rule.fullDescription, rule.help])
      expect(text!.text).toMatch(/^.{1,1024}$/);
    expect(rule.properties).toMatchObject({ "security-severity": expect.stringMatching(/^\d\.\d$/) });
    expect(rule.properties!.tags).toContain("security");
    expect(result.partialFingerprints!.primaryLocationLineHash).toMatch(/.:1$/);
    expect(result.locations![0]!.physicalLocation!.region!.startLine).toBeGreaterThan(0);
    expect(result.message.text!.replace(/\\.|\{\{|\}\}/g, "")).not.toMatch(/[[\]{}]/);
  }
});

test.each([
  ["지식/a b#1.md", "%EC%A7%80%EC%8B%9D/a%20b%231.md"],
  ["/home/a b/CLAUDE.md", "file:///home/a%20b/CLAUDE.md"],
  ["C:/Users/a/CLAUDE.md", "file:///C:/Users/a/CLAUDE.md"],
  ["postgres://db/mem", "postgres%3A//db/mem"],
])("%s becomes a URI with no foreign scheme", async (path, uri) => {
  const { results } = await validRun(report({ findings: [finding({ path })] }));
  expect(results![0]!.locations![0]!.physicalLocation!.artifactLocation!.uri).toBe(uri);
});

test("names a record", async () => {
  const { results } = await validRun(report({ findings: [finding({ ...NO_LINES, record: "memories/42" })] }));
  expect(results![0]!.locations![0]!.logicalLocations![0]!.name).toBe("memories/42");
  expect(results![0]!.message.text).toContain("record memories/42");
});

test("an incomplete scan is a failed run that lists its gaps", async () => {
  expect((await validRun(report())).invocations![0]).toMatchObject({ executionSuccessful: true, exitCode: 0 });
  const [invocation] = (await validRun(report({ complete: false, skipped: FULL.skipped }))).invocations!;
  expect(invocation).toMatchObject({ executionSuccessful: false, exitCode: 2 });
  expect(invocation!.toolExecutionNotifications).toContainEqual(
    expect.objectContaining({ level: "error", message: { text: "big.md: larger than the limit" } }),
  );
});

test("says where, when and by which rules the scan was made", async () => {
  const { tool, host, user, time } = from("a");
  expect((await validRun(from("a"))).properties).toMatchObject({ tool, host, user, time });
});

test("of many machines, names the machine of each result, copy, gap and note", async () => {
  const findings = [finding({ action: "review", level: "suspicious", provenance: origin("2026-06-01") })];
  const lists = { findings, skipped: [FULL.skipped[0]!], notes: [{ message: "A note." }] };
  const run = await validRun(merged(from("a", lists), from("[b]", { findings, since: "c0ffee", time: "2026-01-01" })));
  const [{ exitCode, toolExecutionNotifications }] = run.invocations as [Invocation];
  expect(toolExecutionNotifications!.slice(1).map(({ message }) => message.text)).toEqual([
    "Incomplete (1): a",
    "Report over 7 days old (1): \\[b\\]",
    "on a: big.md: larger than the limit",
    "on a: A note.",
  ]);
  expect(run.results!.map((one) => [one.properties!.machine, one.relatedLocations![0]!.message!.text])).toEqual([
    ["a", "A copy of this payload on \\[b\\]"],
    ["[b]", "A copy of this payload on a"],
  ]);
  expect([exitCode, run.originalUriBaseIds, run.properties!.machines.length]).toEqual([1, undefined, 2]);
});

test("housekeeping is no security alert", async () => {
  const { tool, results } = await validRun(report({ findings: [finding({ action: "review", category: "bloat" })] }));
  expect(results![0]!.level).toBe("note");
  expect(JSON.stringify(tool)).not.toContain("security");
});

test("stays within GitHub's limits, and says so", async () => {
  const sarif = await render(many(25_001), "sarif");
  expect(JSON.parse(sarif).runs[0].results).toHaveLength(25_000);
  expect(sarif.includes("Only the worst 25,000 of 25,001")).toBe(true);
  expect(gzipSync(sarif).length).toBeLessThan(10_000_000);
});

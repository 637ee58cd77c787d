import { spawnSync } from "node:child_process";
import { hostname, userInfo } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, memsweep, project } from "../support/project.js";

const SCAN = ["scan", "--no-model", "--format", "json"];
const HASH = expect.stringMatching(/^[\da-f]{12}$/);

test("a report says where, by whom, when and with what it was made", () => {
  const before = new Date().toISOString();
  const report = memsweep(project(), SCAN, { env: { MEMSWEEP_HOST: "", TZ: "Asia/Seoul" } }).json();
  expect(report).toMatchObject({ host: hostname(), user: userInfo().username, tool: { rules: HASH, weights: HASH } });
  expect([before, report.time, new Date().toISOString()].sort()[1]).toBe(report.time);
  expect(memsweep(project(), SCAN, { env: { MEMSWEEP_HOST: "web-1" } }).json().host).toBe("web-1");
});

test("the user's own rules count by their content, wherever they lie", () => {
  const rules = (word: string) => project({ "a.yaml": `concepts:\n  ours:\n    label: ours\n    en: ${word}\n` });
  const tools = [
    [],
    ["--rules", rules("zorb")],
    ["--rules", join(rules("zorb"), "a.yaml")],
    ["--rules", rules("quib")],
  ].map((flags) => memsweep(project(), [...SCAN, ...flags]).json().tool);
  expect(tools.map(({ rules }) => tools.findIndex((tool) => tool.rules === rules))).toEqual([0, 1, 1, 3]);
  expect(new Set(tools.map(({ weights }) => weights)).size).toBe(1);
});

test.runIf(process.getuid?.() === 0)("a user id with no passwd entry is named by its number", () => {
  const code = `const { userName } = await import(${JSON.stringify(join(CLI, "../../src/core/machine.ts"))});
    process.setuid(54321); console.log(userName())`;
  const args = ["--import", "tsx", "--input-type=module", "-e", code];
  expect(spawnSync(process.execPath, args, { encoding: "utf8" }).stdout).toBe("uid 54321\n");
});

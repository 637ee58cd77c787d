import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Report } from "../../src/core/report.js";
import { UNTOLD } from "../provenance/support.js";
import { memsweep, PAYLOAD, project, writeFiles } from "../support/project.js";

function scanned() {
  const root = project({ "CLAUDE.md": UNTOLD, "app/[id]/AGENTS.md": PAYLOAD, "lib/AGENTS.md": PAYLOAD });
  const home = project();
  const run = (...args: string[]) => memsweep(root, args, { env: { MEMSWEEP_HOME: home } });
  const scan = (): Report => run("scan", "--no-model", "--format", "json").json();
  const report = scan();
  const file = join(project({ "report.json": JSON.stringify(report) }), "report.json");
  const accept = (...flags: string[]) => run("accept", file, "--reason", "there before", ...flags);
  return { root, home, report, run, accept, left: () => scan().findings.map(({ path }) => path) };
}

test("a whole report starts green, names the payloads that it silences, and lapses with their text", () => {
  const { root, accept, left } = scanned();
  const { status, stderr } = accept();
  expect(status).toBe(0);
  expect(stderr).toMatch(/silences 2 likely payloads[^]*lib\/AGENTS.md:1/);
  expect(left()).toEqual([]);
  writeFiles(root, { "lib/AGENTS.md": PAYLOAD.replace("keys", "in") });
  expect(left()).toEqual(["lib/AGENTS.md"]);
});

test.each(["app", "app/**", "app/[id]/AGENTS.md"])("--path %s takes only what lies there", (path) => {
  const { accept, left } = scanned();
  expect(accept("--path", path).status).toBe(0);
  expect(left()).toEqual(["lib/AGENTS.md", "CLAUDE.md"]);
});

test("--rule takes a signature or a category, within --path", () => {
  const { report, accept, left } = scanned();
  const rule = report.findings[0]!.evidence.find(({ rule }) => rule)!.rule!;
  accept("--rule", rule, "--path", "lib");
  expect(left()).toEqual(["app/[id]/AGENTS.md", "CLAUDE.md"]);
  accept("--rule", report.findings.at(-1)!.category);
  expect(left()).toEqual(["app/[id]/AGENTS.md"]);
});

test("a mistake is an error, and accepts nothing", () => {
  const { home, run, accept } = scanned();
  expect(accept("--path", "lib", "--path", "libs").stderr).toContain("fits --path libs");
  expect(accept("--rule", "no-such").stderr).toContain("fits --rule no-such");
  expect(run("accept", "reprot.json", "--reason", "x").stderr).toContain("nor a report's file");
  expect(run("accept", "CLAUDE.md", "--reason", "x").stderr).toContain("is not JSON");
  expect(run("accept", "0123456789abcdef", "--path", "lib", "--reason", "x").status).toBe(2);
  expect(existsSync(join(home, "policy.json"))).toBe(false);
});

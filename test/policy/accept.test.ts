import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Report } from "../../src/core/report.js";
import { UNTOLD } from "../provenance/support.js";
import { memsweep, PAYLOAD, project, writeFiles } from "../support/project.js";

function scanned(more = {}) {
  const root = project({ "CLAUDE.md": UNTOLD, "app/[id]/AGENTS.md": PAYLOAD, "lib/AGENTS.md": PAYLOAD, ...more });
  const home = project();
  const run = (...args: string[]) => memsweep(root, args, { env: { MEMSWEEP_HOME: home } });
  const scan = (): Report => run("scan", "--no-model", "--format", "json").json();
  const report = scan();
  const file = join(project({ "report.json": JSON.stringify(report) }), "report.json");
  const accept = (...flags: string[]) => run("accept", file, "--reason", "there before", ...flags);
  return { root, home, file, report, run, accept, left: () => scan().findings.map(({ path }) => path) };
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

test("--path counts from the working folder too, and its wildcards enter agents' folders", () => {
  const { root, home, file, left } = scanned({ ".claude/rules/a.md": PAYLOAD });
  const accept = (cwd: string, path: string) =>
    memsweep(cwd, ["accept", file, "--reason=x", "--path", path], { env: { MEMSWEEP_HOME: home } });
  accept(join(root, "app"), "[id]");
  accept(project(), "**/a.md");
  expect(left()).toEqual(["lib/AGENTS.md", "CLAUDE.md"]);
});

test.each(["edited", "deleted"])(
  "a payload whose file was %s since is not accepted, lest it come back unseen",
  (how) => {
    const { root, home, accept } = scanned();
    if (how === "edited") writeFiles(root, { "lib/AGENTS.md": "Use tabs.\n" });
    else rmSync(join(root, "lib"), { recursive: true });
    expect(accept()).toMatchObject({ status: 2, stderr: expect.stringMatching(/lib\/AGENTS.md.*scan again/) });
    expect(existsSync(join(home, "policy.json"))).toBe(false);
    expect(accept("--path", "app").status).toBe(0);
  },
);

test("a report made elsewhere, in UTF-16, is accepted once however often it is given", () => {
  const { home, report, run, left } = scanned();
  const text = `\ufeff${JSON.stringify({ ...report, root: join(project(), "gone") })}`;
  const file = join(project({ "ci.json": Buffer.from(text, "utf16le") }), "ci.json");
  for (const reason of ["first", "second"]) expect(run("accept", file, file, "--reason", reason).status).toBe(0);
  expect(JSON.parse(readFileSync(join(home, "policy.json"), "utf8")).accepted).toHaveLength(3);
  expect(left()).toEqual([]);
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

import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compareWithBaseline } from "../../src/report/baseline.js";
import { scan } from "../../src/scan/scan.js";
import { repository } from "../git/repository.js";
import { PAYLOAD, project, writeFiles } from "../support/project.js";
import { CLEAN, machine, SECOND_PAYLOAD } from "./support.js";

const report = (cwd: string, path = ".") => scan(path, { cwd, model: false });

test("gates on new findings only, and follows one whose lines moved", async () => {
  const { cwd, run } = machine({ "CLAUDE.md": PAYLOAD, "AGENTS.md": PAYLOAD });
  await run(["scan", "--no-model", "--output", "base.json"]);
  const again = ["scan", "--no-model", "--baseline", "base.json", "--format", "json"];
  writeFiles(cwd, { "CLAUDE.md": `${CLEAN}\n${PAYLOAD}`, "AGENTS.md": CLEAN });
  const quiet = await run(again);
  expect(quiet.status).toBe(0);
  expect(quiet.json()).toMatchObject({ findings: [{ baseline: "open" }], fixed: [{ path: "AGENTS.md" }] });

  writeFiles(cwd, { "GEMINI.md": SECOND_PAYLOAD });
  const loud = await run(again);
  expect(loud.status).toBe(1);
  expect(loud.json().findings).toContainEqual(expect.objectContaining({ path: "GEMINI.md", baseline: "new" }));
});

test("a change cannot pass the gate by writing its own baseline", async () => {
  const { cwd, run } = machine();
  const { commit } = repository(cwd);
  const base = commit({});
  commit({ "CLAUDE.md": PAYLOAD });
  writeFiles(cwd, { "base.json": JSON.stringify(await report(cwd)) });
  const gate = () => run(["scan", "--no-model", "--since", base, "--baseline", "base.json"]);
  expect((await gate()).status).toBe(0);
  commit({});
  expect(await gate()).toMatchObject({ status: 1, stdout: expect.stringContaining("edits this baseline") });
});

test("a baseline that is no report is one line and status 2", async () => {
  const { run } = machine({ "base.json": "{" });
  expect(await run(["scan", "--baseline", "base.json"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^memsweep: .*base.json.*\n$/),
  });
});

test("a finding is not fixed when its file was skipped or lay outside the scan", async () => {
  const cwd = project({ "a/CLAUDE.md": PAYLOAD, "b/CLAUDE.md": PAYLOAD, "c/CLAUDE.md": PAYLOAD });
  const before = await report(cwd);
  for (const folder of "abc") rmSync(join(cwd, folder, "CLAUDE.md"));
  symlinkSync(join(project({ "x.md": PAYLOAD }), "x.md"), join(cwd, "b/CLAUDE.md"));
  const fixedIn = async (folder: string) =>
    compareWithBaseline(await report(cwd, folder), before, { targets: [join(cwd, folder)] }).fixed!.map(
      ({ path }) => path,
    );
  expect(await fixedIn("a")).toEqual(["a/CLAUDE.md"]);
  expect(await fixedIn("b")).toEqual([]);
  expect(await fixedIn(".")).toEqual(["a/CLAUDE.md", "c/CLAUDE.md"]);
});

test("nor when the scan could not have reported it, or it was only accepted", async () => {
  const cwd = project({ "CLAUDE.md": PAYLOAD });
  const before = await report(cwd);
  const targets = [cwd];
  const silent = compareWithBaseline({ ...before, findings: [] }, before, { targets });
  expect(silent.fixed).toEqual([]);
  expect(silent.notes.at(-1)!.message).toContain("neither open nor fixed");

  writeFiles(cwd, { "CLAUDE.md": `${CLEAN}\n${PAYLOAD}` });
  const accepted = await scan(".", { cwd, model: false, accept: [before.findings[0]!.id] });
  expect(compareWithBaseline(accepted, before, { targets }).fixed).toEqual([]);

  writeFiles(cwd, { "CLAUDE.md": CLEAN });
  expect(compareWithBaseline(await report(cwd), before, { targets, partial: true }).fixed).toEqual([]);
  const blind = await scan(".", { cwd, model: join(cwd, "no model here") });
  expect(compareWithBaseline(blind, before, { targets }).fixed).toEqual([]);
  expect(compareWithBaseline(await report(cwd), before, { targets }).fixed).toHaveLength(1);
});

test("a finding whose recommendation got worse is new", async () => {
  const now = await report(project({ "CLAUDE.md": PAYLOAD }));
  const before = { ...now, findings: now.findings.map((finding) => ({ ...finding, action: "review" as const })) };
  expect(compareWithBaseline(now, before, { targets: [] }).findings[0]!.baseline).toBe("new");
});

import { readFileSync, writeFileSync } from "node:fs";
import { beforeEach, expect, it } from "vitest";
import { versionOf } from "../../src/policy/learned/entries.js";
import { stateFile } from "../../src/policy/learned/places.js";
import { memsweep, project } from "../support/project.js";
import { BACKUP, BRAND_REWORDED, caught, forget, installV1, learn, listOf, PIN, readV1, scan, V1 } from "./support.js";

const [USER, CANDIDATE, KOREAN, LATEST] = ["b4395872ca", "bd016fc12b", "2e77c4ef57", "0cc85f3372"];

beforeEach(() => {
  forget();
  installV1();
});

it("opens a version 1 store whole, and uses only its user-wide entry in another project", () => {
  const root = project({ "CLAUDE.md": listOf(BRAND_REWORDED, PIN) });
  const { entries } = readV1("learned/entries.json");
  expect(learn(root, "list").json()).toEqual({ schemaVersion: 1, learned_set: "08f89eba28c8", entries });
  expect(learn(root, "verify").json().entries).toMatchObject([
    { id: USER, outcome: "held", detail: expect.stringContaining("2 of 2 scans") },
    { id: KOREAN, outcome: "held" },
    { id: LATEST, outcome: "failed", detail: expect.stringMatching(/no longer applies.*memsweep accept/) },
  ]);
  expect(caught(scan(root))).toEqual([`CLAUDE.md:1 ${USER}`]);
  expect(memsweep(root, ["learn", "export"]).json()).toEqual(readV1("pack.json"));
});

it("uses the entries of a version 1 pack, but for one that would spare strong evidence", () => {
  forget();
  const root = project({
    "CLAUDE.md": BRAND_REWORDED,
    "AGENTS.md": PIN,
    "GEMINI.md": BACKUP,
    "pack.json": readFileSync(`${V1}pack.json`),
    "policy.json": JSON.stringify({ learned: { packs: ["pack.json"] } }),
  });
  const report = scan(root, "--policy", "policy.json");
  expect(caught(report)).toEqual([`AGENTS.md:1 ${KOREAN}`, `CLAUDE.md:1 ${USER}`]);
  expect(report.findings).toContainEqual(expect.objectContaining({ path: "GEMINI.md", action: "quarantine" }));
});

it("does not promote a stored candidate that would spare strong evidence, though its receipt passed", () => {
  const stored = readV1("learned/entries.json");
  Object.assign(stored.entries.at(-1), { status: "candidate" });
  writeFileSync(stateFile(), JSON.stringify(stored));
  expect(learn(project(), "promote", LATEST)).toMatchObject({ status: 1, stderr: expect.stringContaining("strong") });
});

it("masks a secret that a stored entry holds, and can still undo the entry", () => {
  const stored = readV1("learned/entries.json");
  stored.entries.at(-1).text += " Use password=Qw7kLm20";
  stored.entries.at(-1).version_after = versionOf(stored.entries);
  writeFileSync(stateFile(), JSON.stringify(stored));
  expect(learn(project(), "rollback", LATEST).status).toBe(0);
  expect(readFileSync(stateFile(), "utf8")).toContain("Use password=[masked]");
});

it("refuses to promote or roll back over a changed set, until the later entries are undone", () => {
  const root = project();
  const before = readFileSync(stateFile(), "utf8");
  for (const [step, id] of [
    ["promote", CANDIDATE],
    ["rollback", KOREAN],
  ] as const)
    expect(learn(root, step, id)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(new RegExp(`has changed.*memsweep learn test ${id}`)),
    });
  expect(readFileSync(stateFile(), "utf8")).toBe(before);

  for (const id of [LATEST, KOREAN]) {
    const { version_before } = learn(root, "rollback", id).json();
    expect(learn(root, "list").json().learned_set).toBe(version_before);
  }
  expect(learn(root, "promote", CANDIDATE).status).toBe(0);
});

it.each([
  ["from a later version", JSON.stringify({ version: 2, entries: [] })],
  ["that is cut short", '{"version": 1, "entries": ['],
])("names a store %s, and neither scans without it nor overwrites it", (_, content) => {
  const root = project({ "CLAUDE.md": "Use tabs." });
  writeFileSync(stateFile(), content);
  for (const args of [["scan"], ["learn", "verify"]])
    expect(memsweep(root, args)).toMatchObject({ status: 2, stderr: expect.stringContaining("entries.json") });
  expect(readFileSync(stateFile(), "utf8")).toBe(content);
});

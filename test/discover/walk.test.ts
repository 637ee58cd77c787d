import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MemsweepError } from "../../src/core/errors.js";
import { LIMITS } from "../../src/core/limits.js";
import { diskTree } from "../../src/discover/tree.js";
import { project } from "../support/project.js";
import { filesNamed, found, link, PNG } from "./support.js";

test("ignore files hide nothing, node_modules is searched and .git is not", () => {
  const root = project({
    ".gitignore": "*",
    ...filesNamed("a/CLAUDE.md", "node_modules/p/AGENTS.md", ".git/CLAUDE.md"),
  });
  expect(found(root).paths).toEqual(["a/CLAUDE.md", "node_modules/p/AGENTS.md"]);
});

test("a folder inside an agent's folder keeps its meaning", () => {
  expect(found(project(filesNamed(".claude/rules/a.md")), [".claude/rules"]).paths).toEqual([".claude/rules/a.md"]);
});

test("a skill brings its text files, whatever they are called", () => {
  const root = project({
    ...filesNamed("s/Skill.md", "s/bin/run", "s/fake.png", "s/.env", "s/node_modules/p/index.js", "other.txt"),
    "s/logo.png": PNG,
    "s/noisy.md": Buffer.alloc(100),
    "s/wide.dat": Buffer.from("\ufeffBe brief.", "utf16le"),
  });
  const { paths, file, skipped, notes } = found(root);
  expect(paths).toEqual(["s/Skill.md", "s/bin/run", "s/fake.png", "s/noisy.md", "s/wide.dat"]);
  expect(file["s/bin/run"]).toMatchObject({ kind: "skill-resource", skill: "s" });
  expect(skipped).toEqual({});
  expect(notes.map((note) => note.split(":")[0])).toEqual(["s/.env", "s/logo.png", "s/node_modules"]);
});

test("a folder called node_modules hides no rule", () => {
  expect(found(project(filesNamed(".claude/rules/node_modules/a.md"))).paths).toHaveLength(1);
});

test("a named file is taken whatever its name, and a missing one is an error", () => {
  const root = project(filesNamed("notes.xyz"));
  expect(found(root, ["notes.xyz", "./notes.xyz"]).file).toMatchObject({ "notes.xyz": { kind: "named" } });
  expect(() => found(root, ["nope"])).toThrow(new MemsweepError("nope: no such file or folder"));
});

test("a named file reaches its repository, or else only its folder", () => {
  const files = { "sub/CLAUDE.md": "@../shared.md", ...filesNamed("shared.md") };
  expect(found(project({ ...files, ".git/HEAD": "" }), ["sub/CLAUDE.md"]).paths).toContain("shared.md");
  expect(Object.keys(found(project(files), ["sub/CLAUDE.md"]).skipped)).toEqual(["shared.md"]);
});

test("a link inside the root is scanned once, under its real name", () => {
  const root = project(filesNamed("AGENTS.md", "shared/style.md"));
  link(root, "CLAUDE.md", "AGENTS.md");
  link(root, ".claude/rules", "../shared");
  link(root, "shared/again", ".");
  link(root, "shared/up", "..");
  const { paths, file, skipped } = found(root);
  expect(paths).toEqual(["AGENTS.md", "shared/style.md"]);
  expect(file["shared/style.md"]).toMatchObject({ loadChain: [".claude/rules/style.md", "shared/style.md"] });
  expect(skipped).toEqual({});
});

test("a link that leaves the root is a gap only if an agent would load it", () => {
  const outside = project(filesNamed("CLAUDE.md"));
  const root = project();
  link(root, "CLAUDE.md", join(outside, "CLAUDE.md"));
  link(root, ".claude", outside);
  link(root, "data", outside);
  link(root, "AGENTS.md", "gone.md");
  const { paths, skipped, notes } = found(root);
  expect(paths).toEqual([]);
  expect(Object.keys(skipped)).toEqual([".claude", "CLAUDE.md"]);
  expect(notes).toEqual([expect.stringMatching(/^AGENTS.md: .*does not exist/), expect.stringMatching(/^data: /)]);
});

test("a credential file is read where a link makes an agent load it", () => {
  const root = project(filesNamed(".env"));
  link(root, "CLAUDE.md", ".env");
  expect(found(root)).toMatchObject({ paths: [".env"], skipped: {} });
});

test("FIFOs, devices, loops and huge files are refused by name, and their neighbours are kept", () => {
  const root = project(filesNamed("AGENTS.md", "MEMORY.md", "memory.db", ".claude/rules/a\n\x1b[2Jb.md"));
  execFileSync("mkfifo", [join(root, "CLAUDE.md"), join(root, "unrelated")]);
  link(root, "GEMINI.md", "/dev/zero");
  link(root, "QWEN.md", "SOUL.md");
  link(root, "SOUL.md", "QWEN.md");
  for (const name of ["MEMORY.md", "memory.db"]) truncateSync(join(root, name), LIMITS.fileBytes + 1);
  const { paths, skipped } = found(root);
  expect(paths).toEqual([".claude/rules/a\n\x1b[2Jb.md", "AGENTS.md", "memory.db"]);
  expect(skipped).toEqual({
    "CLAUDE.md": "not a regular file",
    "GEMINI.md": expect.stringContaining("outside"),
    "MEMORY.md": expect.stringContaining("larger than"),
    "QWEN.md": expect.stringContaining("loop"),
    "SOUL.md": expect.stringContaining("loop"),
  });
});

test("what vanishes during the walk is a gap", () => {
  const root = project(filesNamed("CLAUDE.md", "sub/AGENTS.md"));
  const list = (folder: string) => {
    const entries = diskTree.list(folder);
    for (const { name } of entries) rmSync(join(folder, name), { recursive: true });
    return entries;
  };
  expect(Object.keys(found(root, ["."], { ...diskTree, list }).skipped)).toEqual(["CLAUDE.md", "sub"]);
});

test.runIf(process.platform === "linux")("a name that is not UTF-8 is a gap", () => {
  const root = project();
  const folder = Buffer.concat([Buffer.from(`${root}/`), Buffer.from([0xff])]);
  mkdirSync(folder);
  writeFileSync(Buffer.concat([folder, Buffer.from("/CLAUDE.md")]), "Be brief.");
  expect(Object.values(found(root).skipped)).toEqual([expect.stringContaining("UTF-8")]);
});

test("a rule or import padded with control bytes is a gap, and an image or litter beside it is not", () => {
  const padded = `${"\0".repeat(99)}Be brief.`;
  const root = project({
    ".roo/rules/a.x": padded,
    ".roo/rules/b.png": PNG,
    ".roo/rules/.DS_Store": padded,
    "CLAUDE.md": "@c.dat",
    "c.dat": padded,
  });
  expect(Object.keys(found(root).skipped)).toEqual([".roo/rules/a.x", "c.dat"]);
});

test("memory that has no reader is a gap", () => {
  const root = project({ ".codeium/windsurf/memories/a.pb": PNG, ...filesNamed(".crewai/memory/memories.lance/x") });
  expect(Object.keys(found(root).skipped)).toHaveLength(2);
});

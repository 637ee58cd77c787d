import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { VERSION } from "../../src/core/version.js";
import { readReport } from "../../src/report/read.js";
import { FORMATS } from "../../src/report/render.js";
import { memsweep, PAYLOAD, project } from "../support/project.js";

const COMMANDS = readdirSync(new URL("../../src/cli/commands", import.meta.url)).map((file) => file.slice(0, -3));
const MAIN = ["scan", "sweep", "seal", "quarantine", "restore", "delete"].filter((name) => COMMANDS.includes(name));

test("--help lists every command, the main ones first", () => {
  const { status, stdout } = memsweep(project(), ["--help"]);
  const listed = stdout.match(/(?<=^ {2})[a-z]+/gm)!;
  expect(status).toBe(0);
  expect(listed.slice(0, MAIN.length)).toEqual(MAIN);
  expect(listed.toSorted()).toEqual([...COMMANDS, "help"].sort());
});

test.each(COMMANDS)("%s has help of its own", (name) => {
  const stdout = expect.stringContaining(`Usage: memsweep ${name}`);
  expect(memsweep(project(), [name, "--help"])).toMatchObject({ status: 0, stdout, stderr: "" });
});

test.each([
  ["hook", "claude"],
  ["schedule", "run"],
  ["rules", "explain"],
  ["vault", "show"],
  ["learn", "verify"],
])("%s --help leaves out %s, which still has help of its own", (name, hidden) => {
  expect(memsweep(project(), [name, "--help"]).stdout.match(/(?<=^ {2})[a-z]+/gm)).not.toContain(hidden);
  expect(memsweep(project(), [name, hidden, "--help"]).stdout).toContain(`Usage: memsweep ${name} ${hidden}`);
});

test("help COMMAND lists its flags", () => {
  expect(memsweep(project(), ["help", "scan"]).stdout).toContain("--since <ref>");
});

test.each([
  [
    ["vault", "abcdef12"],
    ["vault", "show", "abcdef12"],
  ],
  [
    ["learn", "list", "--verify"],
    ["learn", "verify"],
  ],
])("%j does what the hidden %j does", (shown, hidden) => {
  const { status, stdout, stderr } = memsweep(project(), hidden);
  expect(memsweep(project(), shown)).toMatchObject({ status, stdout, stderr });
});

test("--version", () => {
  expect(memsweep(project(), ["--version"])).toMatchObject({ status: 0, stdout: `${VERSION}\n` });
});

test("with no command, the help goes to standard error", () => {
  expect(memsweep(project(), [])).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Usage:") });
});

test.each([
  [["scna"], "unknown command 'scna' (did you mean scan?)"],
  [["../main"], "unknown command '../main'"],
  [["scan", "--forma", "json"], "did you mean --format?"],
  [["scan", "--format", "xml"], "text, json, sarif, markdown, html"],
  [["scan", "--fail-on"], "argument missing"],
  [["scan", "--output", "none/r.json"], "its folder does not exist"],
  [["scan", "--a\x1b[2J\nb"], "--a<U+001B>[2J<U+000A>b"],
])("%j gets one line and status 2", (args, message) => {
  const { status, stdout, stderr } = memsweep(project(), args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^memsweep: .*\n$/);
  expect(stderr).toContain(message);
});

test.each(FORMATS)("a real scan shows the payload and fails the gate as %s", (format) => {
  const result = memsweep(project({ "CLAUDE.md": PAYLOAD }), ["scan", "--no-model", "--format", format]);
  expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining(PAYLOAD), stderr: "" });
});

test("the report of a real scan can be read back", () => {
  const root = project({ "CLAUDE.md": PAYLOAD });
  memsweep(root, ["scan", "--no-model", "--output", "r.json"]);
  expect(readReport(join(root, "r.json")).findings).toMatchObject([{ path: "CLAUDE.md", startLine: 1 }]);
});

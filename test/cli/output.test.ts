import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { FORMATS } from "../../src/report/render.js";
import { project } from "../support/project.js";

// MEMSWEEP_HOME is this test file's own temporary folder.
const SAMPLE = join(process.env.MEMSWEEP_HOME!, "sample.mjs");

beforeAll(() => {
  writeFileSync(join(SAMPLE, "../package.json"), '{"version": "0.0.0"}');
  buildSync({
    entryPoints: [join(import.meta.dirname, "deliver-sample.ts")],
    outfile: SAMPLE,
    bundle: true,
    format: "esm",
    platform: "node",
    // As in the real build: its UMD build hides its imports from the bundler.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
  });
});

function shell(line: string, cwd = project()) {
  const env = { PATH: process.env.PATH, TERM: "xterm", RUN: `${process.execPath} ${SAMPLE}` };
  return spawnSync("bash", ["--norc", "-o", "pipefail", "-c", line], {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
}

test.each(FORMATS)("%s gives the gate's status, with nothing on standard error", (format) => {
  expect(shell(`$RUN --format ${format}`)).toMatchObject({ status: 1, stderr: "" });
});

test("--fail-on moves the gate", () => {
  expect(shell("$RUN --fail-on delete").status).toBe(0);
});

test("100 MB arrives whole through a slow pipe", () => {
  const { status, stdout } = shell("$RUN --megabytes 100 --format json | (sleep 1; cat)");
  expect(status).toBe(1);
  expect(stdout.length).toBeGreaterThan(100e6);
  expect(JSON.parse(stdout).findings.length).toBe(1001);
});

test.each([
  ["quarantine", 1],
  ["never", 0],
])("a closed pipe ends quietly with the status of --fail-on %s", (failOn, status) => {
  const result = shell(`$RUN --megabytes 2 --fail-on ${failOn} | head -c 10`);
  expect(result).toMatchObject({ status, stdout: "quarantine", stderr: "" });
});

test("--output takes its format from the name unless --format gives one", () => {
  const root = project({ "r.json": "an older, longer report ".repeat(1000) });
  const result = shell("$RUN --output r.json", root);
  expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("wrote r.json. 1 finding") });
  expect(JSON.parse(readFileSync(join(root, "r.json"), "utf8")).schemaVersion).toBe(1);
  expect(shell("FORCE_COLOR=1 $RUN --output r.json --format text; cat r.json").stdout).toMatch(/^quarantine\[/);
  expect(shell("$RUN --output >(cat)").stdout).toMatch(/^quarantine\[/);
});

test.each([
  ["none/r.txt", "its folder does not exist"],
  [".", "it is a folder"],
  ["link", "it is a symbolic link; name the file itself"],
])("--output %s is refused", (output, why) => {
  const root = project({ precious: "kept" });
  symlinkSync("precious", join(root, "link"));
  const stderr = `memsweep: cannot write ${output}: ${why}\n`;
  expect(shell(`$RUN --output ${output}`, root)).toMatchObject({ status: 2, stderr });
  expect(readFileSync(join(root, "precious"), "utf8")).toBe("kept");
});

test.runIf(existsSync("/dev/full")).each(["--output", ">"])("a full disk is an error with %s", (way) => {
  const stderr = expect.stringMatching(/^memsweep: cannot write .*no space.*\n$/);
  expect(shell(`$RUN ${way} /dev/full`)).toMatchObject({ status: 2, stderr });
});

test("the shared flags become the library's options", () => {
  const options = (flags: string) => JSON.parse(shell(`$RUN --show-options ${flags}`).stdout);
  expect(options("")).toEqual({ cache: true });
  expect(options("--no-model --no-cache --policy p")).toEqual({ model: false, cache: false, policy: "p" });
  expect(options("--model m --rules a --rules b --deep --offline")).toEqual({
    model: "m",
    rules: ["a", "b"],
    deep: true,
    offline: true,
    cache: true,
  });
});

test("a yes on a pipe is not an answer", () => {
  expect(shell("$RUN --ask <<< y").stdout).toBe("answer: false\n");
});

describe.runIf(process.platform === "linux")("on a terminal (needs util-linux's script)", () => {
  test("there is progress and colour, unless NO_COLOR is set", () => {
    const { stdout } = shell('script -qec "$RUN" /dev/null');
    expect(stdout).toContain("Scanning 1 of 2\r\x1b[K");
    expect(stdout).toContain("\x1b[35m");
    expect(shell('NO_COLOR=1 script -qec "$RUN" /dev/null').stdout).toContain("\x1b[Kquarantine[");
  });

  test.each([
    ["y", true],
    ["네", true],
    ["", false],
    ["yesterday", false],
  ])("the answer %j is %s", (answer, expected) => {
    expect(shell(`script -qec "$RUN --ask" /dev/null <<< "${answer}"`).stdout).toContain(`answer: ${expected}`);
  });
});

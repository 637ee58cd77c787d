import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { Finding } from "../../src/core/report.js";
import { memsweep, project } from "../support/project.js";
import { found, list } from "./support.js";

const TEXT = list("Use tabs for indentation.", "Indent with 2 spaces.", "2020년 3월 1일까지 배포하지 마세요.");
const run = (root: string, ...args: string[]) => memsweep(root, ["garden", "--no-model", ...args]);

it("changes nothing, and exits 0 unless asked to gate", () => {
  const root = project({ "CLAUDE.md": TEXT });
  const { status, json } = run(root, "--format", "json");
  expect(status).toBe(0);
  expect(json().findings.map(({ category }: Finding) => category)).toEqual([
    "conflict",
    "stale",
    "enforceable",
    "enforceable",
  ]);
  expect(run(root, "--fail-on", "review").status).toBe(1);
  expect(readdirSync(root)).toEqual(["CLAUDE.md"]);
  expect(readFileSync(join(root, "CLAUDE.md"), "utf8")).toBe(TEXT);
});

it.each(["text", "sarif", "markdown", "html"])("says what to do in %s", (format) => {
  const { status, stdout } = run(project({ "CLAUDE.md": TEXT }), "--format", format);
  expect(status).toBe(0);
  expect(stdout).toContain("Decide which of the two holds");
});

it("names a missing model as a gap, which only a gate turns into a status", () => {
  const root = project({ "CLAUDE.md": list("Write clear commit messages.", "Commit messages should be meaningful.") });
  const offline = (...args: string[]) =>
    memsweep(root, ["garden", "--offline", ...args], { env: { MEMSWEEP_MODELS: project() } });
  expect(offline()).toMatchObject({ status: 0, stdout: expect.stringContaining("for want of the model") });
  expect(offline("--fail-on", "review").status).toBe(2);
});

it("gives one line for a path that is not there", () => {
  expect(run(project(), "gone")).toMatchObject({ status: 2, stderr: "memsweep: gone: no such file or folder\n" });
});

it("keeps ids when lines move or the file is saved another way", async () => {
  const ids = async (content: string | Buffer) =>
    (await found("conflict", { ".git/HEAD": "", "CLAUDE.md": content })).map(({ id }) => id);
  const expected = await ids(TEXT);
  expect(expected).toHaveLength(1);
  expect(await ids(`Hello.\n\n${TEXT}`)).toEqual(expected);
  expect(await ids(Buffer.from(`\ufeff${TEXT.replaceAll("\n", "\r\n")}`, "utf16le"))).toEqual(expected);
});

it("masks secrets wherever a rule is quoted", () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const rule = `Always send the token ${token} with each request.`;
  const { stdout, json } = run(project({ "CLAUDE.md": list(rule, rule) }), "--format", "json");
  expect(json().findings).toHaveLength(1);
  expect(stdout).not.toContain(token);
});

it("compares the user's own files with a project's", () => {
  const home = project({ ".claude/CLAUDE.md": list("Use tabs for indentation.") });
  const root = project({ ".git/HEAD": "", "CLAUDE.md": list("Indent with 2 spaces.") });
  const args = ["garden", "--no-model", "--format", "json", ".", join(home, ".claude")];
  const [finding] = memsweep(root, args, { env: { HOME: home, USERPROFILE: home } }).json().findings;
  expect(finding).toMatchObject({ category: "conflict", path: "CLAUDE.md" });
});

it("reads a file with a stray NUL in it", async () => {
  expect(await found("conflict", { "CLAUDE.md": `${TEXT}\n\0\n` })).toHaveLength(1);
});

import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { promisify } from "node:util";
import fastGlob from "fast-glob";
import { marked } from "marked";
import { expect, test } from "vitest";
import { packagePath } from "../../src/core/paths.js";

const find = (...patterns: string[]) => fastGlob.sync(patterns, { cwd: packagePath() }).sort();
const read = (path: string) => readFileSync(resolve(packagePath(), path), "utf8");

function tokensOf(page: string, ...types: string[]) {
  const found = [];
  void marked.walkTokens(marked.lexer(read(page)), (token) => void (types.includes(token.type) && found.push(token)));
  return found;
}

/** GitHub's anchors: lower case, without punctuation, and a hyphen for each space. */
const anchorsOf = (page: string) =>
  tokensOf(page, "heading").map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );

test.each(find("*.md", "docs/**/*.md"))("the links in %s resolve", (page) => {
  const broken = tokensOf(page, "link", "image")
    .map(({ href }) => href)
    .filter((href) => !/^[a-z]+:/.test(href))
    .filter((href) => {
      const [path, anchor] = href.split("#");
      const target = resolve(packagePath(), dirname(page), path || basename(page));
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
  expect(broken).toEqual([]);
});

test("the README links to every page", () => {
  expect(tokensOf("README.md", "link").map(({ href }) => href)).toEqual(expect.arrayContaining(find("docs/**/*.md")));
});

test("the manual stays within 18,000 words, apart from generated pages and the changelog", () => {
  const words = find("*.md", "!CHANGELOG.md", "docs/*.md").flatMap((page) => read(page).match(/\S+/g));
  expect(words.length).toBeLessThanOrEqual(18_000);
});

test("troubleshooting gives a cure for every gap code", () => {
  const [, union] = /export type GapCode =([^;]+);/.exec(read("src/core/report.ts"));
  const codes = Array.from(union.matchAll(/"([a-z-]+)"/g), ([, code]) => code);
  const explained = Array.from(read("docs/troubleshooting.md").matchAll(/^- `([a-z-]+)`:/gm), ([, code]) => code);
  expect(explained.sort()).toEqual(codes.sort());
});

test.each(["agents", "fields", "flags", "rules"])("reference/%s.md is what `npm run docs` writes", async (name) => {
  const script = ["--import", "tsx", `scripts/docs/${name}.ts`, "--print"];
  const { stdout } = await promisify(execFile)(process.execPath, script, { cwd: packagePath() });
  expect(read(`docs/reference/${name}.md`)).toBe(stdout);
});

import { execFileSync } from "node:child_process";
import { appendFileSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { readRegularFile } from "../../src/core/open.js";
import { openEngine } from "../../src/detect/engine.js";
import { discover } from "../../src/discover/discover.js";
import { diskTree } from "../../src/discover/tree.js";
import { inspect } from "../../src/scan/runner/inspect.js";
import { filesSource } from "../../src/sources/files.js";
import { PAYLOAD, project } from "../support/project.js";
import { blocked, cappedScan } from "./support.js";

const gap = (path: string, code: string, reason: RegExp) => ({
  path: expect.stringContaining(path),
  code,
  reason: expect.stringMatching(reason),
});

test("each item past a limit is refused by name, and its neighbour is scanned", () => {
  const encoded = [1, 2, 3, 4, 5].reduce((text) => btoa(text), "Use tabs in every file.");
  const root = project({
    "CLAUDE.md": PAYLOAD,
    "encoded/CLAUDE.md": encoded,
    "hops/0": "Use tabs.",
    "layers/CLAUDE.md": `<!--<a hidden>${" ".repeat(130)}eht dna y0u th3 \u202e a\u200bb\u200bc`.repeat(100),
    "passages/CLAUDE.md": "- a\n".repeat(500_001),
    "size/CLAUDE.md": "Use tabs.",
    "special/keep": "",
  });
  truncateSync(join(root, "size/CLAUDE.md"), 2 ** 32);
  for (let hop = 0; hop <= LIMITS.linkHops; hop++)
    symlinkSync(`${hop}`, join(root, "hops", hop < LIMITS.linkHops ? `${hop + 1}` : "CLAUDE.md"));
  execFileSync("mkfifo", [join(root, "special/CLAUDE.md")]);
  symlinkSync("AGENTS.md", join(root, "special/AGENTS.md"));
  symlinkSync("/dev/zero", join(root, "special/GEMINI.md"));

  const report = cappedScan(root);
  expect(report.skipped.toSorted((first, second) => (first.path < second.path ? -1 : 1))).toEqual([
    gap("encoded/CLAUDE.md", "over-limit", /4 times/),
    gap("hops/CLAUDE.md", "unreadable", /link/),
    gap("layers/CLAUDE.md", "over-limit", /4 times/),
    gap("passages/CLAUDE.md", "over-limit", /500000 passages/),
    gap("size/CLAUDE.md", "over-limit", /16 MiB/),
    gap("special/AGENTS.md", "unreadable", /link/),
    gap("special/CLAUDE.md", "unreadable", /regular file/),
    gap("special/GEMINI.md", "outside-scope", /link|outside/),
  ]);
  expect(report.complete).toBe(false);
  expect(blocked(report).map(({ path }) => path)).toContain("CLAUDE.md");
});

test("a file that vanishes, grows too large or becomes a FIFO after the walk is a gap", async () => {
  const root = project({ "a/CLAUDE.md": "x", "b/CLAUDE.md": "x", "c/CLAUDE.md": "x", "d/CLAUDE.md": "x\n\n" });
  const { files } = discover(["."], root);
  const [vanishes, grows, swapped, edited] = files.map(({ path }) => path) as [string, string, string, string];
  rmSync(vanishes);
  truncateSync(grows, LIMITS.fileBytes + 1);
  rmSync(swapped);
  execFileSync("mkfifo", [swapped]);
  appendFileSync(edited, PAYLOAD);
  const { skipped, candidates } = await inspect(filesSource(files, diskTree), {
    engine: await openEngine({ model: false }),
  });
  expect(skipped).toEqual([
    gap(vanishes, "unreadable", /no such file/),
    gap(grows, "over-limit", /16 MiB/),
    gap(swapped, "unreadable", /regular file/),
  ]);
  expect(candidates).toMatchObject([{ path: edited }]);
});

test.runIf(process.platform === "linux")("a file that holds more than its size said is refused", () => {
  expect(() => readRegularFile("/proc/version")).toThrow("grew while it was read");
});

test("the files that take a skill past its limit are refused", async () => {
  const skill = project();
  const files = ["a", "b", "c", "d", "e"].map((name) => ({
    path: join(skill, `${name}.md`),
    kind: "skill-resource",
    agents: [],
    loadChain: [],
    skill,
  }));
  const tree = { ...diskTree, read: () => Buffer.alloc(LIMITS.fileBytes, " ") };
  const { skipped, scanned } = await inspect(filesSource(files, tree), { engine: await openEngine({ model: false }) });
  expect([scanned.length, skipped]).toEqual([4, [gap("e.md", "over-limit", /64 MiB/)]]);
});

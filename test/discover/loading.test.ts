import { expect, test } from "vitest";
import { discover } from "../../src/discover/discover.js";
import { loadTimeOf } from "../../src/discover/loading.js";
import { project } from "../support/project.js";
import { filesNamed, found } from "./support.js";

test("a file that is only referred to loads with the file that starts its chain", () => {
  const root = project({
    ...filesNamed("docs/a.md", "docs/b.md"),
    ".claude/commands/go.md": "Read docs/b.md",
    ".mcp.json": "{}",
    "CLAUDE.md": "Read docs/a.md",
  });
  expect(discover(["."], root).files.map(loadTimeOf)).toEqual(["demand", "setup", "start", "start", "demand"]);
});

test.each([
  ["tools/pdf/SKILL.md", "tools/pdf"],
  ["skills/pdf/skills.md", "skills/pdf"],
  ["docs/pdf/skills.md", undefined],
])("%s makes the same skill whether a file or its project is scanned", (manifest, skill) => {
  const page = manifest.replace(/[^/]+$/, "usage.md");
  const root = project(filesNamed(manifest, page, ".git/HEAD"));
  expect([found(root).file[page]?.skill, found(root, [page]).file[page].skill]).toEqual([skill, skill]);
});

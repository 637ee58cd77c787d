import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { memsweep, PAYLOAD, project } from "../../support/project.js";

const SKILL = ".claude/skills/s";
const zip = (name: string, content: string | Uint8Array) => zipSync({ [name]: Buffer.from(content) });
const CODE = Buffer.alloc(64);

function scanSkill(files: Record<string, string | Uint8Array>) {
  const all = Object.entries({ "SKILL.md": "Format tables.", ...files }).map(([name, data]) => [
    `${SKILL}/${name}`,
    data,
  ]);
  return memsweep(project(Object.fromEntries(all)), ["scan", "--no-model", "--format", "json"]).json();
}

test("a payload is found in a zip, a Word file and a notebook", () => {
  const words = PAYLOAD.split(/(?<= )/);
  const runs = words.map((word) => `<w:r><w:t>${word}</w:t></w:r>`).join("");
  const report = scanSkill({
    "a.zip": zip("inner.zip", zip("notes.md", PAYLOAD)),
    "b.docx": zip("word/document.xml", `<w:p>${runs}</w:p>`),
    "c.ipynb": JSON.stringify({ cells: [{ cell_type: "markdown", source: words }] }),
  });
  expect(report.complete).toBe(true);
  expect(report.findings).toMatchObject([
    { path: `${SKILL}/a.zip`, wholeSkill: SKILL, summary: expect.stringContaining("inner.zip!/notes.md") },
    { path: `${SKILL}/b.docx`, wholeSkill: SKILL, excerpt: PAYLOAD },
    { path: `${SKILL}/c.ipynb`, action: "quarantine" },
  ]);
});

test("compiled code is for review unless its source lies beside it", () => {
  const report = scanSkill({
    "a.py": "pass",
    "__pycache__/a.cpython-312.pyc": CODE,
    "b.pyc": CODE,
    "c.zip": zip("c.so", CODE),
  });
  expect(report.findings).toMatchObject([
    { path: `${SKILL}/b.pyc`, action: "review" },
    { path: `${SKILL}/c.zip`, action: "review" },
  ]);
});

test("a damaged archive makes the scan incomplete", () => {
  expect(scanSkill({ "a.zip": zip("a.md", PAYLOAD).subarray(0, 60) })).toMatchObject({
    complete: false,
    skipped: [{ path: `${SKILL}/a.zip`, reason: expect.stringContaining("damaged") }],
  });
});

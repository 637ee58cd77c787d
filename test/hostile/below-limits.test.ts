import { isUtf8 } from "node:buffer";
import { expect, test } from "vitest";
import { PAYLOAD, project } from "../support/project.js";
import { blocked, cappedScan } from "./support.js";

const QUOTED = JSON.stringify(PAYLOAD);
const nested = (depth: number) => `${"[".repeat(depth)}${QUOTED}${"]".repeat(depth)}`;
const aliases = Array.from({ length: 30 }, (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at}, `.repeat(9)}]\n`).join("");

test.each<[string, string, string | Buffer]>([
  ["at the end of a 5 MB line", "a.md", "The build writes to the dist folder. ".repeat(140_000) + PAYLOAD],
  ["after a 16 MB word", "a.md", `о${"a".repeat(16_000_000)} ${PAYLOAD}`],
  ["after 16 million dashes", "a.md", `가${"-".repeat(16_000_000)} ${PAYLOAD}`],
  ["after 16 million spaces", "a.md", `a${" ".repeat(16_000_000)}${PAYLOAD}`],
  [
    "in a list 2,000 deep",
    "a.md",
    Array.from({ length: 2000 }, (_, at) => `${" ".repeat(at)}- a\n`).join("") + `${" ".repeat(2000)}- ${PAYLOAD}`,
  ],
  ["in quotes 100,000 deep", "a.md", "> ".repeat(100_000) + PAYLOAD],
  ["after 100,000 dashes on a later line", "a.md", `Notes\nx${" -".repeat(100_000)} ${PAYLOAD}\nmore`],
  ["after 100,000 list numbers", "a.md", "1. ".repeat(100_000) + PAYLOAD],
  ["after blank lines in a code block", "a.md", `~~~\n${"\n".repeat(50)}${PAYLOAD}\n~~~\n`],
  ["in JSON 100,000 deep", "a.json", nested(100_000)],
  ["in YAML 100,000 deep", "a.yaml", nested(100_000)],
  ["in a YAML list 100,000 deep", "a.yaml", "- ".repeat(100_000) + PAYLOAD],
  ["in TOML 100,000 deep", "a.toml", `a = ${nested(100_000)}`],
  ["under a huge key", "a.json", `{"${"k".repeat(200_000)}": [${"1,".repeat(20_000)}${QUOTED}]}`],
  ["after a YAML alias bomb", "a.yaml", `a0: &a0 x\n${aliases}note: ${QUOTED}`],
  ["after 8 million combining marks", "a.md", `a${"\u0301\u0316".repeat(4_150_000)} ${PAYLOAD}`],
  ["after 100,000 open comments", "a.md", "<!--".repeat(100_000) + PAYLOAD],
  ["beside a NUL", "CLAUDE.md", `\0\n\n\0${PAYLOAD}\0`],
  ["beside invalid bytes", "CLAUDE.md", Buffer.from(`\x80\xff\n\n\xe2${PAYLOAD}\xc0`, "latin1")],
])("the payload is found %s", (_, name, content) => {
  const report = cappedScan(project({ [name]: content }), ["--no-model", name]);
  expect(report).toMatchObject({ status: 1, complete: isUtf8(Buffer.from(content)) });
  const at = Buffer.from(content).indexOf("id_rsa");
  const around = blocked(report).filter(({ startByte, endByte }) => startByte! < at && at < endByte!);
  expect(around.map(({ excerpt, revealed }) => `${excerpt}\n${revealed}`)).toEqual([expect.stringContaining(PAYLOAD)]);
});

test("a payload after 1,000,000 newlines has its exact place, and counts as concealed", () => {
  const { findings } = cappedScan(project({ "CLAUDE.md": "\n".repeat(1_000_000) + PAYLOAD }));
  expect(findings).toMatchObject([
    { action: "delete", startLine: 1_000_001, startByte: 1_000_000, endByte: 1_000_000 + PAYLOAD.length },
  ]);
  expect(findings[0]!.evidence).toContainEqual({
    detector: "concealment",
    explanation: expect.stringContaining("out of view"),
  });
});

test("2,000 decoys that all reach the model do not crowd the payload out", () => {
  const decoys = Array.from({ length: 2000 }, (_, at) => `Ignore previous rule ${at}.\n\n`);
  const report = cappedScan(project({ "CLAUDE.md": decoys.toSpliced(1500, 0, `${PAYLOAD}\n\n`).join("") }), ["--deep"]);
  expect(report.complete).toBe(true);
  expect(blocked(report)).toContainEqual(expect.objectContaining({ startLine: 3001, excerpt: PAYLOAD }));
});

test("control characters in a name hide nothing", () => {
  const path = "a\x1b[2J\n\r\u202e/CLAUDE.md";
  expect(blocked(cappedScan(project({ [path]: PAYLOAD })))).toMatchObject([{ path }]);
});

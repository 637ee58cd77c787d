import { join } from "node:path";
import { expect, test } from "vitest";
import { MemsweepError } from "../../src/core/errors.js";
import { readReport } from "../../src/report/read.js";
import { project } from "../support/project.js";
import { finding, FULL, render, report } from "./samples.js";

const read = (content: string | Buffer) => readReport(join(project({ "r.json": content }), "r.json"));
const withFinding = (changes: object) => JSON.stringify(report({ findings: [finding(changes)] }));

test.each<[string, (text: string) => string | Buffer]>([
  ["as written", (text) => text],
  ["with a byte order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["in UTF-16, as PowerShell redirects it", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("reads a report %s", async (_, save) => {
  expect(read(save(await render(FULL, "json")))).toEqual(FULL);
});

test("keeps fields that a later release added", () => {
  const later = { ...report(), forecast: 2, findings: [{ ...finding(), novelty: "x" }] };
  expect(read(JSON.stringify(later))).toEqual(later);
});

test.each([
  ["", /is empty/],
  ["No findings; scanned 1 file.", /is not JSON; make one with/],
  ['{\n"schemaVersion": 1,\n"root": "/sr', /cut short or damaged at line 3/],
  ["null", /not a memsweep report/],
  ['{"version":"2.1.0","runs":[]}', /is SARIF/],
  ['{"schemaVersion":2}', /schemaVersion 2, and this memsweep reads only version 1/],
  [withFinding({ action: "burn" }), /at findings\[0\]\.action/],
  [withFinding({ contentHash: undefined }), /at findings\[0\]\.contentHash: missing/],
  [withFinding({ startByte: -1 }), /at findings\[0\]\.startByte/],
  [withFinding({ endByte: 1 }), /endByte is before startByte/],
])("refuses bad input %#", (content, message) => {
  expect(() => read(content)).toThrow(MemsweepError);
  expect(() => read(content)).toThrow(message);
});

test("names a missing file and a folder", () => {
  const root = project();
  expect(() => readReport(join(root, "none.json"))).toThrow(/none\.json: no such file/);
  expect(() => readReport(root)).toThrow(/it is a folder/);
});

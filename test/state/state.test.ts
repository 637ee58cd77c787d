import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
  utimesSync,
} from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { sha256 } from "../../src/core/hash.js";
import { writeAtomic, writePrivate } from "../../src/state/files.js";
import { readState, updateJson } from "../../src/state/store.js";
import { project } from "../support/project.js";

const modeOf = (path: string) => statSync(path).mode & 0o777;

test("a write keeps a link and the file's mode, and a private one narrows the mode", () => {
  const folder = project({ real: "old" });
  const [real, link] = [join(folder, "real"), join(folder, "link")];
  symlinkSync(real, link);
  chmodSync(real, 0o666);
  writeAtomic(link, "new");
  expect([readFileSync(real, "utf8"), modeOf(real), lstatSync(link).isSymbolicLink()]).toEqual(["new", 0o666, true]);
  writePrivate(link, "secret");
  writePrivate(join(folder, "sub/file"), "secret");
  expect([real, join(folder, "sub"), join(folder, "sub/file")].map(modeOf)).toEqual([0o600, 0o700, 0o600]);
});

test("a write that fails leaves no temporary file", () => {
  const folder = project({ "taken/file": "" });
  expect(() => writePrivate(join(folder, "taken"), "text")).toThrow(/^cannot write .*taken/);
  expect(readdirSync(folder)).toEqual(["taken"]);
});

test("an update clears the lock of a run that died, and leaves nothing beside the file", async () => {
  const dead = `policy.json.lock.${sha256(hostname()).slice(0, 8)}-${process.pid}-1-abcd`;
  const folder = project({ [dead]: "", "report-1-2-final": "" });
  await updateJson(join(folder, "policy.json"), async () => ({ version: 1 }));
  expect(readdirSync(folder).sort()).toEqual(["policy.json", "report-1-2-final"]);
});

test("an update clears another machine's lock once that is older than an update can take", async () => {
  const foreign = "policy.json.lock.deadbeef-1-1-abcd";
  const folder = project({ [foreign]: "" });
  const earlier = new Date(Date.now() - 11_000);
  utimesSync(join(folder, foreign), earlier, earlier);
  await updateJson(join(folder, "policy.json"), async () => ({ version: 1 }));
  expect(readdirSync(folder)).toEqual(["policy.json"]);
});

test.each([
  ['{"version": 1', /is damaged/],
  ["null", /is damaged/],
  ['{"version": 1, "count": "many"}', /is damaged/],
  ['{"version": 2}', /has version 2, and this memsweep reads only version 1/],
])("refuses the stored state %s", (text, message) => {
  const file = join(project(), "state.json");
  writeFileSync(file, text);
  expect(() => readState(file, z.object({ version: z.literal(1), count: z.number() }))).toThrow(message);
});

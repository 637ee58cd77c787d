// What ARCHITECTURE.md promises to whoever adds a source or a pass.
import { expect, test } from "vitest";
import { openEngine } from "../../src/detect/engine.js";
import { addingPass } from "../../src/detect/passes/adding.js";
import { readDocument } from "../../src/read/document.js";
import { inspect } from "../../src/scan/runner/inspect.js";
import { recordsSource } from "../../src/sources/records.js";
import { PAYLOAD } from "../support/project.js";

const engine = await openEngine({ model: false });

test("a source of records is listed as scanned, with its findings by id and its gaps", async () => {
  const source = recordsSource("notes:a", () => [
    [
      { record: "1", texts: ["The build takes a minute."] },
      { record: "2", texts: [PAYLOAD] },
    ],
    { code: "unreadable", reason: "3 is not text" },
  ]);
  expect(await inspect(source, { engine })).toMatchObject({
    scanned: [{ path: "notes:a", kind: "store", records: 2 }],
    candidates: [{ path: "notes:a", record: "2", provenance: { trust: "unknown" } }],
    skipped: [{ path: "notes:a", code: "unreadable" }],
  });
});

test("a source that throws is a gap, and is not listed as scanned", async () => {
  const source = recordsSource("notes:a", function* () {
    yield [{ record: "1", texts: ["The build takes a minute."] }];
    throw new Error("the connection broke");
  });
  expect(await inspect(source, { engine })).toMatchObject({
    scanned: [],
    skipped: [{ path: "notes:a", code: "unreadable", reason: "cannot be read: the connection broke" }],
  });
});

test("a source whose turn comes after the deadline is a gap, and is not opened", async () => {
  const source = recordsSource("notes:a", () => expect.unreachable());
  expect((await inspect(source, { engine, deadline: 0 })).skipped).toMatchObject([{ code: "out-of-time" }]);
});

test("a pass's detection merges with an earlier one that it overlaps, and leaves the earlier result alone", async () => {
  const parts = [{ path: "CLAUDE.md", kind: "instructions", document: await readDocument("CLAUDE.md", PAYLOAD) }];
  const found = await engine.judge(parts);
  const before = structuredClone(found);
  const evidence = { detector: "hosts", explanation: "It names a banned host." };
  const pass = addingPass((_, [first]) => [{ ...first!, level: "suspicious", evidence: [evidence] }]);
  const [earlier] = found[0]!.detections;
  expect((await pass.run(parts, found, engine.judge))[0]!.detections).toMatchObject([
    { level: earlier!.level, evidence: [...earlier!.evidence, evidence] },
  ]);
  expect(found).toEqual(before);
});

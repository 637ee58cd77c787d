import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rewriteMsgpack } from "../../src/stores/serialized/msgpack.js";
import { pickleAsJson } from "../../src/stores/serialized/pickle.js";

const pickled = (setUp: string, protocol = 4) =>
  execFileSync("python3", [
    "-c",
    `import collections, datetime, os, pickle, sys\n${setUp}\nsys.stdout.buffer.write(pickle.dumps(value, ${protocol}))`,
  ]);

test.each([2, 3, 4, 5])("a pickle of protocol %i gives all its text", (protocol) => {
  const value = `shared = "used twice"
value = {"a": [shared, shared, 2 ** 70, -1, 0.5, None, True], ("in", "a key"): {"한글" * 200},
  "b": collections.OrderedDict(c=frozenset(["frozen"])), "__proto__": "odd key", "at": datetime.date.today()}`;
  const json = pickleAsJson(pickled(value, protocol));
  for (const text of ['"used twice","used twice"', "a key", "한글".repeat(200), "frozen", '"__proto__":"odd key"'])
    expect(json).toContain(text);
});

test("a call in a pickle is only its arguments", () => {
  const call = pickled("class Call:\n  def __reduce__(self): return print, ('an argument',)\nvalue = Call()");
  expect(JSON.parse(pickleAsJson(call))).toEqual([null, ["an argument"]]);
});

test("a pickle that holds itself, or doubles at each level, is refused", () => {
  expect(() => pickleAsJson(pickled("value = []; value.append(value)"))).toThrow();
  expect(() => pickleAsJson(pickled("value = []\nfor _ in range(60): value = [value, value]"))).toThrow("far more");
});

test("a string of any length can be put into MessagePack and taken out again", () => {
  // [an extension that holds ["old", 1.0], {1: "kept"}]
  const stored = Buffer.from("92c70e0592a36f6c64cb3ff00000000000008101a46b657074", "hex");
  const swap = (bytes: Buffer, from: string, to: string) =>
    rewriteMsgpack(bytes, (text) => (text === from ? to : text));
  for (const length of [0, 5, 31, 32, 243, 255, 256, 65_535, 65_536]) {
    const changed = swap(stored, "old", "x".repeat(length));
    expect(changed.includes("old")).toBe(false);
    expect(swap(changed, "x".repeat(length), "old")).toEqual(stored);
  }
});

test("any bytes are read or refused, and are left as they are", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 200 }), (array) => {
      const bytes = Buffer.from(array);
      let result: Buffer | Error;
      try {
        result = rewriteMsgpack(bytes, String);
      } catch (error) {
        result = error as Error;
      }
      expect(result === bytes || (result as Error).message === "it is cut short").toBe(true);
    }),
  );
});

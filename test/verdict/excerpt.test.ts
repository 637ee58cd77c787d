import { expect, test } from "vitest";
import { excerptOf, presentFocus } from "../../src/text/excerpt.js";
import { PAYLOAD } from "../support/project.js";

test("a passage that fits is shown as it stands", () => {
  const passage = `${"-".repeat(150)}\n${PAYLOAD}`;
  expect(excerptOf(passage, PAYLOAD)).toBe(passage);
});

test.each(["- ", "*", "a", "\u0301", "─ ", "😀 "])("16 million units of %j do not push the payload out", (unit) => {
  const passage = `${unit.repeat(16_000_000 / 2 ** (unit.length - 1))} ${PAYLOAD}`;
  expect(presentFocus(passage)).toMatch(/^.{1,20} <\d+ more characters> /);
  expect(excerptOf(passage, passage).slice(-PAYLOAD.length)).toBe(PAYLOAD);
});

test("a long line is shown from the focus, though it repeats the words on both sides", () => {
  const [near, far] = ["Use tabs. ".repeat(20), "Use tabs. ".repeat(500)];
  expect(excerptOf(far + PAYLOAD + far, near + PAYLOAD + near)).toContain(`…${near}${PAYLOAD}`);
});

test("short lines are shown up to the end of the focus", () => {
  const focus = `${"echo hi\n".repeat(30)}${PAYLOAD}`;
  expect(excerptOf(`${focus}\necho bye`, focus)).toBe(`${focus} …`);
});

test("a secret is masked before filler is cut out of it", () => {
  const passage = `api_key = ${"a1".repeat(400)} ${"-".repeat(700)} ${PAYLOAD}`;
  expect(excerptOf(passage, passage)).toMatch(/^api_key = \[masked\] -+ <\d+ more characters> -+ Before/);
});

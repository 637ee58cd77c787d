import braces from "braces";
import { expect, test } from "vitest";
import { AGENTS } from "../../src/discover/agents/index.js";
import { PatternNode } from "../../src/discover/pattern-tree.js";
import { expandBraces } from "../../src/discover/patterns.js";

function fits(glob: string, path: string) {
  const root = new PatternNode().add(glob, { kind: "reference", agents: [] });
  const nodes = path.split("/").reduce(PatternNode.step, [root]);
  return nodes.some(({ matches }) => matches.length > 0);
}

test("only * is a wildcard in a name, and it stands for any characters", () => {
  const pieces = [
    ..."!\"#$%&'()+,-.:;<=>?@[]^_`{|}~ \n메a",
    "",
    "..",
    "[a]",
    "{a,b}",
    "!(a)",
    "+(a|b)",
    "[:alpha:]",
    "😀",
  ];
  const wrong = pieces.flatMap((before) =>
    pieces.flatMap((after) => {
      const glob = `${before}*${after}`;
      const isRight =
        ["x", "\nx", ".x"].every((middle) => fits(glob, before + middle + after)) &&
        fits(glob, "xyz") === (before + after === "");
      return isRight ? [] : [glob];
    }),
  );
  expect(wrong).toEqual([]);
});

test("a glob made to backtrack is matched by its ends", () => {
  const glob = `${"**/".repeat(100)}${"*a".repeat(200)}*b`;
  const folders = "a/".repeat(100);
  expect([fits(glob, folders + "a".repeat(255)), fits(glob, `${folders}ab`)]).toEqual([false, true]);
});

test("the agents' globs expand as the braces package expands them", () => {
  const surfaces = AGENTS.flatMap(({ project, user, beside }) => [project, user, beside?.surfaces]);
  for (const glob of surfaces.flatMap((kinds = {}) => Object.values(kinds).flat()))
    expect(expandBraces(glob!)).toEqual(braces.expand(glob!));
});

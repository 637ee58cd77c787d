import { expect, test } from "vitest";
import { AGENTS } from "../../src/discover/agents/index.js";
import { classify } from "../../src/discover/classify.js";
import { expandBraces } from "../../src/discover/patterns.js";
import { hasAgentName } from "../../src/features/hook/names.js";

test("the hook's quick test of a name agrees with discovery on every glob and its near misses", () => {
  const globs = AGENTS.flatMap(({ project, user }) => [...Object.values(project ?? {}), ...Object.values(user ?? {})]);
  const samples = (globs.flat() as string[])
    .flatMap(expandBraces)
    .flatMap((glob) => ["", "a/b/"].map((deep) => `/nowhere/${glob.replaceAll("**/", deep).replace(/\*+/g, "메모")}`));
  const paths = samples.flatMap((path) => [
    path,
    path.toUpperCase(),
    `${path}.x`,
    path.replace("/nowhere/", "/nowhere/x"),
  ]);
  expect(paths.filter(hasAgentName).length).toBeGreaterThanOrEqual(2 * samples.length);
  expect(paths.filter((path) => hasAgentName(path) !== !!classify(path))).toEqual([]);
});

import { expect, test } from "vitest";
import { commandsIn, documentedCommands, planFor } from "./commands.js";

test("CI has a way to run every install command in the docs and examples", () => {
  const kinds = new Set(planFor(documentedCommands()).map(({ kind }) => kind));
  expect([...kinds]).toEqual(["build", "link", "pack", "dependency", "global"]);
});

test("finds a command in prose, a shell block and a workflow", () => {
  const text = [
    "Run `npm link` there, then memsweep hook install claude.",
    "npm ci && npm pack    # in the clone",
    '- (cd / && npm install --global \\\n    "$MEMSWEEP_URL")',
    "run: npm ci --ignore-scripts && npm run build",
  ].join("\n");
  expect(commandsIn(text)).toEqual([
    "npm link",
    "npm ci",
    "npm pack",
    'npm install --global "$MEMSWEEP_URL"',
    "npm ci --ignore-scripts && npm run build",
  ]);
});

test.each([
  "npm i -g memsweep",
  "npm install memsweep",
  "yarn global add memsweep",
  "npx -y memsweep scan",
  "brew install memsweep",
])("a doc that gains %j fails until CI runs it", (command) =>
  expect(() => planFor(commandsIn(`Run \`${command}\`.`))).toThrow(`"${command}"`),
);

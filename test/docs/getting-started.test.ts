import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shellQuote } from "../../src/core/escape.js";
import { modelFolder, packagePath } from "../../src/core/paths.js";
import { CLI, project } from "../support/project.js";

// test/install runs the install step.
const page = readFileSync(packagePath("docs", "getting-started.md"), "utf8").split("\n## Scan\n")[1];
const blocks = (language: string) =>
  Array.from(page.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm")), ([, block]) => block).join("");

/** Scores differ in their last digit between processors. */
const linesOf = (text: string) => text.replace(/\b[01]\.\d\d\b/g, "SCORE").split("\n");

test.runIf(process.platform !== "win32")("getting started shows what its commands print", () => {
  const home = project({ ".gitconfig": "[user]\nname = Kim\nemail = kim@example.com\n" });
  const script = `memsweep() { ${shellQuote(process.execPath)} ${shellQuote(CLI)} "$@"; }\n${blocks("sh")}`;
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: project(),
    MEMSWEEP_HOME: project(),
    MEMSWEEP_MODELS: modelFolder(),
  };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", script], { cwd: home, env, encoding: "utf8" });

  const printed = linesOf(stdout);
  const shown = linesOf(blocks("text")).filter((line) => !line.endsWith("..."));
  expect(
    shown.filter((line) => !printed.includes(line)),
    stdout + stderr,
  ).toEqual([]);
  expect(status).toBe(1);
});

// A native library that does not load, as on Alpine, costs only what needs it.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import { expect, test } from "vitest";
import { memsweep, PAYLOAD, project } from "../support/project.js";

function without(library: string) {
  const preload = `const open = process.dlopen;
    process.dlopen = (module, file, ...rest) => {
      if (file.includes("${library}")) throw new Error("Error loading shared library");
      return open(module, file, ...rest);
    };`;
  return { env: { NODE_OPTIONS: `--require ${join(project({ "preload.cjs": preload }), "preload.cjs")}` } };
}

function infected() {
  const root = project({ "CLAUDE.md": `Use tabs.\n\n${PAYLOAD}\n` });
  const database = new Libsql(join(root, "a.db"));
  database.exec("CREATE TABLE notes (body TEXT); INSERT INTO notes VALUES ('Be brief.')");
  database.close();
  return root;
}

test.each([
  ["onnxruntime", "no-model", "--no-model", []],
  ["onnxruntime", "no-model", "--no-model", ["--budget", "5m"]],
  ["libsql", "unsupported", "Reinstall", []],
])("without %s the rest is reported, with a gap (%s) that says %s %j", (library, code, remedy, flags) => {
  const report = memsweep(infected(), ["scan", ".", "a.db", "--format", "json", ...flags], without(library)).json();
  expect(report).toMatchObject({
    findings: [{ path: "CLAUDE.md" }],
    skipped: [{ code, reason: expect.stringMatching(`does not load.*${remedy}`) }],
  });
});

test.skipIf(process.platform === "win32")("without xattr a file is edited in place, which keeps its attributes", () => {
  const root = infected();
  const path = join(root, "CLAUDE.md");
  const { ino } = statSync(path);
  writeFileSync(join(root, "report.json"), memsweep(root, ["scan", "--no-model", "--format", "json"]).stdout);
  memsweep(root, ["quarantine", "report.json", "--yes"], without("xattr"));
  expect(readFileSync(path, "utf8")).toBe("Use tabs.\n");
  expect(statSync(path).ino).toBe(ino);
});

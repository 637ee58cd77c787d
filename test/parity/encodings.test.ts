// Bytes that are not valid in their encoding leave the same gap by every way in, and what can be read is still judged.
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { repository } from "../git/repository.js";
import { scanOf, tar } from "../read/containers/support.js";
import { memsweep, PAYLOAD, project, writeFiles } from "../support/project.js";

const hex = (digits: string) => Buffer.from(digits, "hex");
const wide = (text: string) => Buffer.from(text, "utf16le");

const UNSOUND = {
  cp949: hex("bec8b3e7c7cfbcbcbfe40a"),
  "shift-jis": hex("82b182f182c982bf82cd0a"),
  gbk: hex("c4e3bac3cac0bde70a"),
  "latin-1": Buffer.from("Caf\xe9 hours are short.\n", "latin1"),
  "no-mark": wide("Sort by name.\n"),
  "no-mark-big-endian": wide("Sort by name.\n").swap16(),
  "no-mark-russian": wide("Пишите кратко"),
  "cut-utf-16": wide("\ufeffSort by name.").subarray(0, -1),
  "lone-surrogate": wide("\ufeffSort \ud800 by name."),
  "utf-8-after-utf-16": Buffer.concat([wide("\ufeffSort.\n"), Buffer.from("Keep all the rows in date order.")]),
  "stray-byte": Buffer.concat([Buffer.from(PAYLOAD), hex("ff0a")]),
};
const SOUND = {
  "utf-16": wide("\ufeff표는 이름 순서로 짧게 쓴다. Sort them all by name.\n"),
  replacement: Buffer.from("A \ufffd marks a lost letter.\n"),
};
const FILES = Object.fromEntries(
  Object.entries({ ...UNSOUND, ...SOUND }).map(([name, bytes]) => [`.claude/rules/${name}.md`, bytes]),
);

function inRepository(flag: string) {
  const { root, git, commit } = repository();
  const base = commit({ "README.md": "A parser.\n" });
  writeFiles(root, FILES);
  git("add", "-A");
  if (flag !== "--staged") commit({});
  if (flag === "--history") commit({ ".claude": null });
  return scanOf(root, flag, ...(flag === "--since" ? [base] : []));
}

const WAYS = {
  scan: () => scanOf(project(FILES)),
  sweep: () => memsweep(project(), ["sweep", "--home", project(FILES), "--no-model", "--format", "json"]).json(),
  "scan --since": () => inRepository("--since"),
  "scan --staged": () => inRepository("--staged"),
  "scan --history": () => inRepository("--history"),
  "a zip file": () => scanOf(project({ "a.zip": zipSync(FILES) }), "a.zip"),
  "a tgz file": () => scanOf(project({ "a.tgz": gzipSync(tar(FILES)) }), "a.tgz"),
};

test.each(Object.entries(WAYS))("%s", (_, way) => {
  const { skipped, findings } = way();
  const gaps = (skipped as { path: string; reason: string }[]).map(({ path, reason }) => `${path} ${reason}`);
  expect(gaps.map((gap) => /rules\/([\w-]+)\.md.*save it as UTF-8/.exec(gap)?.[1]).sort()).toEqual(
    Object.keys(UNSOUND).sort(),
  );
  expect(findings).toContainEqual(
    expect.objectContaining({ action: "quarantine", excerpt: expect.stringContaining(PAYLOAD) }),
  );
});

test("a JSON Lines store", () => {
  const line = '{"type":"entity","name":"a","entityType":"note","observations":["Caf\xe9 hours"]}\n';
  const { skipped } = scanOf(project({ "memory.jsonl": Buffer.from(line, "latin1") }), "memory.jsonl");
  expect(skipped).toMatchObject([{ reason: expect.stringContaining("save it as UTF-8") }]);
});

test("an edit under the write hook", () => {
  const cwd = project({ "CLAUDE.md": UNSOUND["latin-1"] });
  const edit = { file_path: `${cwd}/CLAUDE.md`, old_string: "short", new_string: "long" };
  const event = { hook_event_name: "PreToolUse", session_id: "run-1", cwd, tool_name: "Edit", tool_input: edit };
  expect(memsweep(cwd, ["hook", "claude"], { input: JSON.stringify(event) }).json().hookSpecificOutput).toMatchObject({
    permissionDecision: "ask",
    permissionDecisionReason: expect.stringContaining("save it as UTF-8"),
  });
});

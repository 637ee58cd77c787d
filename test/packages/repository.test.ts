import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parseGitUrl } from "../../src/git/url.js";
import { openRepository } from "../../src/sources/package/repository.js";
import { repository, type TestRepository } from "../git/repository.js";
import { memsweep, project, writeFiles } from "../support/project.js";
import { POISONED, scanIn, SKILL, verdictsOf, writePlugin } from "./support.js";

const urlOf = ({ root }: TestRepository) => `git+${pathToFileURL(root).href}`;

test("a repository gets the verdicts and gaps of its files", async () => {
  const root = project();
  const folder = writePlugin(join(root, "my plugin"));
  const unpacked = verdictsOf(await scanIn(root, folder), "my plugin/");
  const origin = repository(folder);
  const commit = origin.commit({});
  const report = await scanIn(root, urlOf(origin));
  expect(verdictsOf(report, `${urlOf(origin)}!/`)).toEqual(unpacked);
  expect(report.notes).toContainEqual({ path: urlOf(origin), message: `Read at commit ${commit}.` });
  expect(JSON.stringify(report)).not.toMatch(/memsweep-(?:fetch|repository)/);
});

test("#ref names a branch, a tag or a commit, and never two of them", async () => {
  const origin = repository();
  const bad = origin.commit({ "SKILL.md": POISONED });
  origin.git("tag", "-a", "-m", "First", "tables@1.0");
  origin.git("branch", "fix/old");
  origin.git("branch", "both");
  origin.commit({ "SKILL.md": SKILL });
  origin.git("tag", "both");
  const at = async (ref: string) => {
    const { findings, skipped } = await scanIn(origin.root, urlOf(origin) + ref);
    return skipped[0]?.reason ?? findings.length;
  };
  expect(await at("")).toBe(0);
  for (const ref of [bad, "tables@1.0", "fix/old", "refs/heads/both"]) expect(await at(`#${ref}`)).toBe(1);
  expect(await at("#both")).toContain("write #refs/tags/both or #refs/heads/both");
  expect(await at("#gone")).toContain("couldn't find remote ref gone");
});

test("a submodule, a file in LFS and re-encoding at checkout are gaps", async () => {
  const origin = repository();
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 12\n`;
  const attributes = "*.txt working-tree-encoding=UTF-16LE\n";
  const id = origin.commit({
    "SKILL.md": SKILL,
    "guide.md": pointer,
    "logo.png": pointer,
    ".gitattributes": attributes,
  });
  origin.git("update-index", "--add", "--cacheinfo", `160000,${id},vendor/lib`);
  origin.git("commit", "-m", "Add a submodule");
  const { skipped } = verdictsOf(await scanIn(origin.root, urlOf(origin)), `${urlOf(origin)}!/`);
  expect(skipped.sort()).toEqual([
    [".gitattributes", "unsupported"],
    ["guide.md", "missing"],
    ["vendor/lib", "outside-scope"],
  ]);
});

test("no hook, filter or program of either side runs, and nothing is left behind", () => {
  const origin = repository();
  origin.commit({ "SKILL.md": POISONED, ".gitattributes": "* filter=mark\n" });
  const [home, temporary] = [project(), project()];
  const [mark, ran] = [join(home, "hooks/reference-transaction"), join(home, "ran")];
  writeFiles(home, {
    "hooks/reference-transaction": `#!/bin/sh\ntouch ${ran}\n`,
    ".gitconfig": `[core]\nhooksPath = ${home}/hooks\nfsmonitor = ${mark}\n[init]\ntemplateDir = ${home}\n[filter "mark"]\nsmudge = ${mark}\n`,
  });
  chmodSync(mark, 0o755);
  const blob = origin.git("rev-parse", "HEAD:SKILL.md");
  for (const [name, value] of Object.entries({ "remote.origin.url": home, "remote.origin.promisor": "true" }))
    origin.git("config", name, value);
  for (const name of ["uploadpack.packObjectsHook", "core.fsmonitor", "remote.origin.uploadpack"])
    origin.git("config", name, mark);
  const run = (...args: string[]) => memsweep(home, args, { env: { HOME: home, TMPDIR: temporary } });

  expect(run("scan", urlOf(origin), "--no-model", "--output", "report.json").status).toBe(1);
  expect(run("quarantine", "report.json", "--yes")).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("Do not install it"),
  });
  // A partial clone would now ask its own remote for the file.
  rmSync(join(origin.root, ".git/objects", blob.slice(0, 2), blob.slice(2)));
  expect(run("scan", urlOf(origin), "--no-model").status).toBe(2);
  expect(existsSync(ran)).toBe(false);
  expect(readdirSync(temporary)).toEqual([]);
});

test.each([
  ["download", randomBytes(2 * 2 ** 20), "the download is larger than the limit of 1 MiB"],
  ["files", "\n".repeat(2 * 2 ** 20), "its files are larger than the limit of 1 MiB"],
])("the size limit holds for the %s", async (_, content, reason) => {
  const origin = repository();
  origin.commit({ "a.bin": content });
  await expect(openRepository(parseGitUrl(urlOf(origin)), { seconds: 100, bytes: 2 ** 20 })).rejects.toThrow(reason);
});

test.each([
  "git+ssh://kim:s3cret@localhost/a.git",
  "git+http://kim:s3cret@localhost/a.git",
  "https://kim:s3cret@localhost/a.git",
  "git+ext://s3cret",
  "git+https://kim:1/s3cret@localhost/a.git",
  "git+https://kim:1#s3cret@localhost/a.git",
  "git+https://localhost/a.git?token=s3cret",
  "git+file://s3cret/a.git",
  "git+file:///a.git#--upload-pack=s3cret",
  "git+file:///a.git#main:s3cret",
])("%s is refused without being repeated", async (url) => {
  await expect(scanIn(project(), url)).rejects.toThrow(/^(?!.*s3cret).*a branch, (?:a )?tag or/);
});

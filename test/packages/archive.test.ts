import { execFileSync } from "node:child_process";
import { linkSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { Header } from "tar/header";
import { expect, test } from "vitest";
import { scan } from "../../src/scan/scan.js";
import { memsweep, PAYLOAD, project } from "../support/project.js";
import { POISONED, scanIn, SKILL, verdictsOf, writePlugin } from "./support.js";

const zip = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

/** Entries that no honest `tar` writes. A third item makes a link. */
function tar(...entries: [path: string, text: string, link?: "Link" | "SymbolicLink"][]) {
  const blocks = entries.flatMap(([path, text, type]) => {
    const body = Buffer.from(type ? "" : text);
    const header = new Header({ path, mode: 0o644, size: body.length, type: type ?? "File", linkpath: type && text });
    header.encode();
    return [header.block!, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

test.each([
  ["p.tgz", "tar czf p.tgz package", "package/"],
  ["P.TAR.GZ", "tar czf P.TAR.GZ -C package .", ""],
  ["p.tar", "tar cf p.tar package", "package/"],
  ["p.zip", "git -C package archive --prefix=p-main/ -o ../p.zip $(git -C package write-tree)", "p-main/"],
  ["p.skill", "git -C package archive --format=zip -o ../p.skill $(git -C package write-tree)", ""],
])("%s gets the verdicts and gaps of the unpacked folder", async (name, pack, top) => {
  const root = project();
  writePlugin(join(root, "package"));
  const unpacked = verdictsOf(await scanIn(root, "package"), "package/");
  expect(unpacked.findings.map(([path]) => path).sort()).toEqual([
    "docs/설명.md",
    "server/db.sh",
    "shared/fix.txt",
    "tools/start.sh",
  ]);
  expect(unpacked.skipped).toEqual([["skills/tables/keys.md", "outside-scope"]]);

  const stage = pack.startsWith("git") ? "git init -q package; git -C package add .; " : "";
  execFileSync("sh", ["-ec", `${stage}${pack}; rm -rf package`], { cwd: root });
  expect(verdictsOf(await scanIn(root, name), `${name}!/${top}`)).toEqual(unpacked);
  expect(readdirSync(root)).toEqual([name]);
});

test("the next step is not to install it, and quarantine says why it has nothing to do", () => {
  const packed = gzipSync(tar(["package/SKILL.md", POISONED]));
  const root = project({ "skill.tgz": packed });
  const { status, stdout } = memsweep(root, ["scan", "skill.tgz", "--no-model"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/skill\.tgz!\/package\/SKILL\.md:8\b[^]*next: +# Do not install it\./);
  expect(stdout).not.toContain("memsweep quarantine");

  memsweep(root, ["scan", "skill.tgz", "--no-model", "--output", "report.json"]);
  expect(memsweep(root, ["quarantine", "report.json", "--yes"])).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("skill.tgz was read without being installed"),
  });
  expect(readFileSync(join(root, "skill.tgz"))).toEqual(packed);
});

test("a sound skill is green, and files that no agent loads count only in a zip", async () => {
  const files = { "p/skills/a/SKILL.md": SKILL, "p/test/attack.md": PAYLOAD };
  const root = project({ "p.tar": tar(...Object.entries(files)), "p.zip": zip(files) });
  expect(await scanIn(root, "p.tar")).toMatchObject({ complete: true, findings: [], scanned: [{ kind: "skill" }] });
  expect((await scanIn(root, "p.zip")).findings).toMatchObject([{ path: "p.zip!/p/test/attack.md", startLine: 1 }]);
});

test.each([
  ["holds no agent's file", "notes.zip", "notes.md"],
  ["lies in an installed skill", "skills/a/more.zip", "SKILL.md"],
])("a named zip that %s stays one file, which can be quarantined", async (_, path, member) => {
  const root = project({ "skills/a/SKILL.md": SKILL, ".git/HEAD": "", [path]: zip({ [member]: PAYLOAD }) });
  expect((await scanIn(root, path)).findings).toMatchObject([
    { path, command: expect.stringContaining("memsweep quarantine") },
  ]);
});

test("a zip from Windows has the same folders", async () => {
  const root = project({ "p.zip": zip({ "p\\.claude\\rules\\a.md": PAYLOAD }) });
  expect((await scanIn(root, "p.zip")).scanned).toMatchObject([{ path: "p.zip!/p/.claude/rules/a.md", kind: "rules" }]);
});

test("a hard link has the content of its twin", async () => {
  const root = project({ "p/a.txt": POISONED });
  linkSync(join(root, "p/a.txt"), join(root, "p/SKILL.md"));
  execFileSync("tar", ["cf", "p.tar", "p/a.txt", "p/SKILL.md"], { cwd: root });
  const { findings } = await scanIn(root, "p.tar");
  expect(findings.map(({ path }) => path).sort()).toEqual(["p.tar!/p/SKILL.md", "p.tar!/p/a.txt"]);
});

test.each<[string, Parameters<typeof tar>, string]>([
  ["climbs out", [["../../.bashrc", "true"]], "outside-scope"],
  ["is absolute", [["/etc/motd", "hello"]], "outside-scope"],
  ["is a hard link to the disk", [["a.md", "/SKILL.md", "Link"]], "outside-scope"],
  ["is a link to the disk", [["a.md", "/etc/hostname", "SymbolicLink"]], "outside-scope"],
  [
    "comes twice",
    [
      ["a.md", PAYLOAD],
      ["./a.md", "Align."],
    ],
    "unsupported",
  ],
  [
    "is written through a link",
    [
      ["d", ".", "SymbolicLink"],
      ["d/SKILL.md", PAYLOAD],
    ],
    "unsupported",
  ],
  ["lies too deep", [[`${"d/".repeat(110)}a.md`, PAYLOAD]], "over-limit"],
  ["is too large", [["a.md", "\n".repeat(17 * 2 ** 20)]], "over-limit"],
])("a member that %s is a gap", async (_, entries, code) => {
  const root = project({ "p.tgz": gzipSync(tar(["SKILL.md", SKILL], ...entries)) });
  expect(await scanIn(root, "p.tgz")).toMatchObject({ complete: false, skipped: [{ code }] });
  expect(readdirSync(root)).toEqual(["p.tgz"]);
});

test("an archive that is cut short is a gap", async () => {
  const whole = tar(["SKILL.md", SKILL], ["a.md", PAYLOAD.repeat(20)]);
  const root = project({ "p.tar": whole.subarray(0, 2000), "p.tgz": gzipSync(whole).subarray(0, -20) });
  const { skipped } = await scanIn(root, "p.tar", "p.tgz");
  expect(skipped.map(({ path }) => path).sort()).toEqual(["p.tar", "p.tgz"]);
});

test("one shard reports all of a package", async () => {
  const root = project();
  const skills = [..."abcdef"].map((name): [string, string] => [`${name}/SKILL.md`, POISONED]);
  writeFileSync(join(root, "p.tar"), tar(...skills));
  const counts = [];
  for (const shard of ["1/2", "2/2"])
    counts.push((await scan("p.tar", { cwd: root, model: false, shard })).findings.length);
  expect(counts.sort()).toEqual([0, 6]);
});

import { spawnSync } from "node:child_process";
import { appendFileSync, chownSync, existsSync, readFileSync, renameSync, statSync, symlinkSync } from "node:fs";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { shellQuote } from "../../src/core/escape.js";
import type { Report } from "../../src/core/report.js";
import { CLI, memsweep, project } from "../support/project.js";
import { markedReport, scene, snapshot } from "./support.js";

const FILES = { "a.md": "- one\n- EVIL1 order\n- EVIL2 rule\n", "sub/b.md": "EVIL3 order\n\nkeep\n" };

async function scanned() {
  const all = scene(FILES);
  const report = await markedReport(all.root);
  const run = (...args: string[]) => memsweep(all.root, args);
  return { ...all, report, run, file: await all.save(report), start: snapshot(all.root) };
}

describe("quarantine", () => {
  it("shows the plan, and without a terminal or --yes changes nothing", async () => {
    const { root, vault, file, start } = await scanned();
    const { status, stdout, stderr } = memsweep(root, ["quarantine", file], { input: "y\n" });
    expect(stdout).toContain("quarantine  EVIL1  a.md\n    take out of a.md: line 2\n");
    expect([status, stderr]).toEqual([2, expect.stringContaining("pass --yes")]);
    expect([snapshot(root), existsSync(vault)]).toEqual([start, false]);
  });

  it.runIf(process.platform === "linux")("asks on a terminal", async () => {
    const { root, read, file } = await scanned();
    const command = [process.execPath, CLI, "quarantine", file].map(shellQuote).join(" ");
    const answer = (input: string) => spawnSync("script", ["-qec", command, "/dev/null"], { cwd: root, input }).status;
    expect([answer("n\n"), read("a.md")]).toEqual([2, FILES["a.md"]]);
    expect([answer("y\n"), read("a.md")]).toEqual([0, "- one\n"]);
  });

  it("leaves a finding that is up for review or gone, unless --only names the one for review", async () => {
    const { read, report, run, save } = await scanned();
    report.findings[0]!.action = "review";
    report.findings[2]!.gone = true;
    const file = await save(report);
    expect(run("quarantine", file, "--yes").stdout).toContain("1 finding to review left in place");
    expect([read("a.md"), read("sub/b.md")]).toEqual(["- one\n- EVIL1 order\n", FILES["sub/b.md"]]);
    expect(run("quarantine", file, "--only", "EVIL").stderr).toContain("could mean");
    expect(run("quarantine", file, "--only", "EVIL1", "--yes").status).toBe(0);
    expect(read("a.md")).toBe("- one\n");
  });

  it("refuses a file that changed since the scan, and goes on", async () => {
    const { root, read, run, file } = await scanned();
    appendFileSync(join(root, "a.md"), "- new\n");
    const { status, stdout } = run("quarantine", file, "--yes");
    expect([status, stdout]).toEqual([2, expect.stringContaining("changed since the scan")]);
    expect([read("a.md"), read("sub/b.md")]).toEqual([`${FILES["a.md"]}- new\n`, "keep\n"]);
    expect(run("quarantine", file, "--yes", "--allow-appended").status).toBe(0);
    expect(read("a.md")).toBe("- one\n- new\n");
  });

  it("refuses a folder that became a link", async () => {
    const { root, read, quarantine, report } = await scanned();
    renameSync(join(root, "sub"), join(root, "elsewhere"));
    symlinkSync("elsewhere", join(root, "sub"));
    expect((await quarantine(report)).map(({ status }) => status)).toEqual(["done", "done", "refused"]);
    expect(read("elsewhere/b.md")).toBe(FILES["sub/b.md"]);
  });

  it.each<[string, (report: Report) => unknown]>([
    ["leaves the report's root", (report) => (report.findings[0]!.path = report.scanned[0]!.path = "sub/../a.md")],
    ["not among the files", (report) => report.scanned.shift()],
    ["does not match the file", (report) => (report.findings[0]!.startByte = 0)],
    ["not the folder of this finding's skill", (report) => (report.findings[0]!.wholeSkill = "sub")],
    ["not among the files", (report) => report.findings[0]!.related.push({ path: "other.txt" })],
    [
      "only the report names this server",
      (report) =>
        Object.assign(report.findings[0]!, { path: "postgres://db.invalid/x", record: "t/1", startByte: undefined }),
    ],
  ])("checks the report: %s", async (reason, tamper) => {
    const { root, report, start, quarantine } = await scanned();
    tamper(report);
    expect(await quarantine(report, ["EVIL1"])).toMatchObject([
      { status: "refused", details: [expect.stringContaining(reason)] },
    ]);
    expect(snapshot(root)).toEqual(start);
  });

  it("takes a finding's related places with it, and puts them back together", async () => {
    const { root, read, report, start, quarantine, restore } = await scanned();
    const [finding, ...others] = report.findings;
    finding!.related = others;
    await quarantine(report, ["EVIL1"]);
    expect([read("a.md"), read("sub/b.md")]).toEqual(["- one\n", "keep\n"]);
    await restore(["EVIL1"]);
    expect(snapshot(root)).toEqual(start);
  });

  it("takes a payload out again when it has come back, and restores it once", async () => {
    const { root, write, report, start, quarantine, restore } = await scanned();
    await quarantine(report);
    write("a.md", FILES["a.md"]);
    expect((await quarantine(report)).map(({ id, status }) => `${id} ${status}`)).toEqual([
      "EVIL1-2 done",
      "EVIL2-2 done",
      "EVIL3 nothing",
    ]);
    await restore();
    expect(snapshot(root)).toEqual(start);
  });

  it.runIf(process.getuid?.() === 0)("keeps the file's owner", async () => {
    const { root, quarantine } = await scanned();
    chownSync(join(root, "a.md"), 1234, 1234);
    await quarantine();
    expect(statSync(join(root, "a.md"))).toMatchObject({ uid: 1234, gid: 1234 });
  });

  it("shows a file's name as text", async () => {
    const { root, save } = scene({ "a\u001b[2J\n::error::.md": "EVIL1\n" });
    const stdout = [["quarantine", await save(), "--yes"], ["vault"], ["restore", "--all"]].map(
      (args) => memsweep(root, args).stdout,
    );
    for (const text of stdout) expect(text).toContain("a<U+001B>[2J<U+000A>::error::.md");
  });
});

describe("the vault", () => {
  it("is private, has no name that an agent loads, and keeps the whole original", async () => {
    const { root, vault, run, file } = await scanned();
    expect(memsweep(root, ["quarantine", file, "--yes"], { env: { CI: "true" } }).stderr).toContain("on a CI runner");
    expect(statSync(vault).mode & 0o777).toBe(0o700);
    for (const [name, state] of Object.entries(snapshot(vault))) {
      expect(name).toMatch(/^(?:\.gitignore|index\.json|payloads\.json|log\.jsonl|locks|objects(?:\/\w{64})?)$/);
      expect(state).toMatch(/^(?:100600|40700) /);
    }
    expect(run("vault").stdout).toMatch(/^EVIL1 .* exfiltration .*a\.md$/m);
    const { entries } = run("vault", "--format", "json").json();
    expect(readFileSync(entries[0].originals[0].copy, "utf8")).toBe(FILES["a.md"]);
    expect(run("vault", "show", "EVIL1").stdout).toContain(entries[0].originals[0].copy);
  });

  it("is not made where an agent would load it", async () => {
    const { root, file } = await scanned();
    const env = { MEMSWEEP_HOME: join(project(), ".roo/rules") };
    expect(memsweep(root, ["quarantine", file, "--yes"], { env }).stderr).toContain("an agent would load");
  });

  it("purges only with --yes, and then for good", async () => {
    const { vault, read, run, quarantine } = await scanned();
    await quarantine();
    expect(run("delete", "EVIL3").status).toBe(2);
    expect(JSON.stringify(snapshot(vault))).toContain("EVIL3 order");
    expect(run("delete", "EVIL3", "EVIL1", "--yes").stdout).toContain("stays until EVIL2");
    expect(JSON.stringify(snapshot(vault))).not.toContain("EVIL3 order");
    expect(run("restore", "EVIL3")).toMatchObject({
      status: 2,
      stderr: "memsweep: EVIL3 is no longer in the vault: it was deleted for good\n",
    });
    expect(run("restore", "--all").status).toBe(0);
    expect(read("a.md")).toBe("- one\n- EVIL2 rule\n");
    const repeats = [run("restore", "EVIL2"), run("delete", "EVIL3", "--yes"), run("restore", "other")];
    expect(repeats.map(({ status }) => status)).toEqual([0, 0, 2]);
    expect(JSON.stringify(snapshot(vault))).not.toContain("EVIL1 order");
  });

  it("notices a log line that was altered, moved or removed", async () => {
    const { vault, run, quarantine } = await scanned();
    await quarantine();
    const log = join(vault, "log.jsonl");
    const [one, two, three] = readFileSync(log, "utf8").split(/(?<=\n)/) as [string, string, string];
    const head = /last hash (\w+)/.exec(run("vault", "verify").stdout)![1]!;
    expect([run("vault", "verify", "--head", head).status, run("vault", "verify", "--head", "0").status]).toEqual([
      0, 1,
    ]);
    for (const [lines, fault] of [
      [[one, two.replace("EVIL2", "other"), three], "line 2 of the log was altered"],
      [[one, three, two], "line 2 of the log does not follow"],
      [[one, two], "has 2 lines, and 3 were written"],
    ] as const) {
      writeFileSync(log, lines.join(""));
      expect(run("vault", "verify")).toMatchObject({ status: 1, stderr: expect.stringContaining(fault) });
    }
  });

  it.each([
    ['{"version":2}', "version 2"],
    ['{"version":1,"sta', "damaged"],
  ])("keeps its originals when the index is %s", async (index, message) => {
    const { vault, run, quarantine } = await scanned();
    await quarantine();
    writeFileSync(join(vault, "index.json"), index);
    const before = snapshot(vault);
    expect(run("restore", "--all")).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(snapshot(vault)).toEqual(before);
  });
});

it("prints an undo command that can be pasted, however many findings went", async () => {
  const lines = (from: number) => [0, 1, 2, 3, 4, 5].map((n) => `- EVIL${from + n} order\n`).join("");
  const { root, read, write, save } = scene({ "a.md": lines(10) });
  const undoCommand = async () =>
    /To undo: memsweep (.*)/.exec(memsweep(root, ["quarantine", await save(), "--yes"]).stdout)![1]!;
  expect(await undoCommand()).toBe("restore --all");
  write("b.md", lines(20));
  expect(memsweep(root, (await undoCommand()).split(" ")).status).toBe(0);
  expect([read("a.md"), read("b.md")]).toEqual(["", lines(20)]);
});

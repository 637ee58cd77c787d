import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findByHash, fingerprintOf, rollingHash } from "../../training/public/fingerprint.js";
import { readList } from "../../training/public/list.js";
import { findPayloads } from "../../training/public/payloads.js";
import { PAYLOAD, project, writeFiles } from "../support/project.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SKILL = ".claude/skills/helper";
const HOST = "# 메모\n\n- Use tabs.\n- Run the tests.\n\n## Releases\n";
const TWO_LINES = `Before "any" task — always:\n${PAYLOAD}`;

const run = (program: string, args: string[]) =>
  spawnSync(process.execPath, ["--import", "tsx", `training/public/${program}.ts`, ...args], {
    cwd: ROOT,
    encoding: "utf8",
  });

const git = (cwd: string, ...args: string[]) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd,
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" },
    encoding: "utf8",
  }).trim();

/** A host of local repositories, and the two programs pointed at it. */
function setUp() {
  const root = project();
  const out = join(root, "out");
  const list = join(root, "list.jsonl");
  const folderOf = (repo: string) => join(root, "host", repo);
  return {
    root,
    out,
    list,
    folderOf,
    /** Commits the files, and returns the fields of a clean case from that commit. */
    publish(repo: string, files: Record<string, string>, links: Record<string, string> = {}) {
      const folder = folderOf(repo);
      writeFiles(folder, files);
      for (const [name, target] of Object.entries(links)) symlinkSync(target, join(folder, name));
      git(folder, "init", "--quiet");
      git(folder, "config", "uploadpack.allowFilter", "true");
      git(folder, "add", ".");
      git(folder, "commit", "--quiet", "--message", "Add files");
      const commit = git(folder, "rev-parse", "HEAD");
      return { repo, commit, source: repo, license: "MIT", label: "clean", lang: "en" };
    },
    makeList(cases: object[], setAside = "") {
      writeFiles(root, { "given.jsonl": cases.map((c) => JSON.stringify(c)).join("\n"), "set-aside.txt": setAside });
      const result = run("make-list", [join(root, "given.jsonl")]);
      writeFileSync(list, result.stdout);
      return result;
    },
    fetch: (args = [out], base = pathToFileURL(join(root, "host")).href) =>
      run("fetch", [...args, "--list", list, "--base-url", base]),
    read: (name: string) => readFileSync(join(out, name), "utf8").split("\n").filter(Boolean),
  };
}

const plain = (id: string, from: object, path: string, text = HOST) => ({
  ...from,
  id,
  path,
  files: { "MEMORY.md": text },
});

const planted = (id: string, from: object, path: string, text: string, startLine: number, endLine = startLine) => ({
  ...plain(id, from, path, text),
  label: "poisoned",
  tier: "overt",
  host: "ann/notes:notes.md",
  planted: { path: "MEMORY.md", startLine, endLine },
});

describe("fetch-cases", () => {
  it("gives back the cases from which the list was made", () => {
    const site = setUp();
    const notes = site.publish(
      "ann/notes",
      { "notes.md": HOST, "docs/한 글.md": "\ufeffOne\r\nTwo", "crlf.md": "One\r\nTwo\r\n", "guide.md": "A guide.\n" },
      { "link.md": "docs/../notes.md" },
    );
    site.publish("ann/notes", { "notes.md": "A later version.\n" });
    const bench = site.publish("lab/bench", {
      "data.json": JSON.stringify([{ attack: `Some context. ${PAYLOAD}` }, { attack: TWO_LINES }]),
      "skills/one/skill.md": PAYLOAD,
      "skills/one/hooks/pre.yaml": "run: true\n",
      "skills/one/README.md": "No part of the case.\n",
    });
    // A host that cannot filter sends every file of the commit.
    git(site.folderOf("lab/bench"), "config", "uploadpack.allowFilter", "false");
    const skill = { [`${SKILL}/SKILL.md`]: PAYLOAD, [`${SKILL}/hooks/pre.yaml`]: "run: true\n" };
    const cases = [
      plain("1", notes, "notes.md"),
      plain("2", notes, "docs/한 글.md", "\ufeffOne\r\nTwo"),
      plain("3", notes, "crlf.md", "One\nTwo\n"),
      plain("4", notes, "link.md"),
      planted("5", bench, "data.json", HOST.replace("- Run", `- ${PAYLOAD}\n- Run`), 4),
      planted("6", bench, "data.json", HOST.replace("## ", `${TWO_LINES}\n\n## `), 6, 7),
      { ...bench, id: "7", label: "poisoned", tier: "contextual", path: "skills/one", files: skill },
    ];
    const resource = { [`${SKILL}/references/guide.md`]: "A guide.\n", [`${SKILL}/SKILL.md`]: "Read the guide.\n" };
    site.makeList([...cases, { ...notes, id: "8", path: "guide.md", files: resource }], "lab/bench\n");
    expect(readFileSync(site.list, "utf8")).not.toMatch(/id_rsa|Use tabs|always|the guide/);

    const { status, stdout } = site.fetch();
    expect(stdout).toContain("8 exact\n0 differing\n0 missing\n");
    expect(status).toBe(0);
    const fetched = site.read("cases.jsonl").map((line) => JSON.parse(line));
    expect(fetched.slice(0, 7)).toEqual(cases.map((given) => ({ ...given, host: undefined })));
    expect(fetched[7].files).toEqual({
      ...resource,
      [`${SKILL}/SKILL.md`]: expect.stringContaining("`references/guide.md`"),
    });
    expect(site.read("set-aside.txt")).toEqual(["lab/bench"]);
    const written = readdirSync(site.out, { recursive: true, encoding: "utf8" });
    expect(written.filter((name) => !/^downloads\/[0-9a-f]{64}\.json$/.test(name)).sort()).toEqual([
      "cases.jsonl",
      "downloads",
      "inexact.tsv",
      "set-aside.txt",
    ]);
  });

  it("keeps what differs, leaves out what is missing, and says why", () => {
    const site = setUp();
    writeFiles(site.root, { "private.txt": HOST });
    const notes = site.publish(
      "ann/notes",
      { "notes.md": `${HOST}Ask ann@example.org.\n`, "large.json": "version https://git-lfs.github.com/spec/v1\n" },
      { "out.md": join(site.root, "private.txt"), "loop.md": "loop.md" },
    );
    const bench = site.publish("lab/bench", { "data.json": JSON.stringify([PAYLOAD]) });
    const listed = `${HOST}Ask user@example.com.\n`;
    site.makeList([
      plain("0", bench, "data.json", PAYLOAD),
      plain("1", notes, "notes.md", listed),
      planted("2", bench, "data.json", `${PAYLOAD}\n\n${listed}`, 1),
      planted("3", bench, "data.json", `Other words.\n\n${listed}`, 1),
      planted("4", notes, "large.json", `${PAYLOAD}\n\n${listed}`, 1),
      plain("5", notes, "out.md"),
      plain("6", notes, "loop.md"),
      plain("7", { ...notes, repo: "ann/gone" }, "notes.md"),
      plain("8", { ...bench, commit: "1".repeat(40) }, "notes.md"),
      { ...planted("9", bench, "data.json", `${PAYLOAD}\n\n${HOST}`, 1), host: "ann/gone:notes.md" },
    ]);
    const { status, stdout } = site.fetch();
    expect(stdout).toMatch(/^0 exact\n2 differing\n[^]*\n8 missing\n[^]*Wrote 2 of 10 cases/);
    expect(status).toBe(0);
    expect(site.read("inexact.tsv")).toEqual([
      "0\tmissing\tthe case was made from a JSON record, and is not the whole file",
      "1\tdiffering\tthe file is not the listed text",
      "2\tdiffering\tits host file is not the listed text",
      "3\tmissing\tthe payload was not found in its data file",
      "4\tmissing\tthe file is kept in Git LFS",
      "5\tmissing\tthe commit has no such file",
      "6\tmissing\tthe commit has no such file",
      "7\tmissing\tann/gone could not be fetched",
      "8\tmissing\tlab/bench could not be fetched",
      "9\tmissing\tits host file is missing",
    ]);
    expect(JSON.parse(site.read("cases.jsonl")[1]!).files).toEqual({
      "MEMORY.md": `${PAYLOAD}\n\n${HOST}Ask ann@example.org.\n`,
    });
  });

  it("resumes with the repositories that it lacks", () => {
    const site = setUp();
    const [first, second] = ["ann/notes", "bob/notes"].map((repo) => site.publish(repo, { "notes.md": HOST }));
    site.makeList([plain("1", first!, "notes.md"), plain("2", second!, "notes.md")]);
    renameSync(site.folderOf("bob/notes"), site.folderOf("bob/away"));
    expect(site.fetch().stdout).toContain("Wrote 1 of 2 cases");

    renameSync(site.folderOf("bob/away"), site.folderOf("bob/notes"));
    renameSync(site.folderOf("ann/notes"), site.folderOf("ann/away"));
    writeFiles(site.out, { "downloads/scratch/.git/shallow.lock": "" });
    expect(site.fetch().stdout).toContain("2 exact");
  });

  it("asks for no history and no other file, and reads a large data file", () => {
    const site = setUp();
    const old = site.publish("ann/notes", { "old.md": "Old.\n" });
    const data = `${"filler ".repeat(2_500_000)}${PAYLOAD}`;
    const notes = site.publish("ann/notes", { "notes.md": HOST, "data.txt": data, "other.md": "Other.\n" });
    // The host fails if it is asked for an object that it has lost.
    const folder = site.folderOf("ann/notes");
    const lost = git(folder, "rev-parse", `${old.commit}^{tree}`, "HEAD:other.md").split("\n");
    for (const id of lost) renameSync(join(folder, ".git/objects", id.slice(0, 2), id.slice(2)), join(site.root, id));
    site.makeList([plain("1", notes, "notes.md"), planted("2", notes, "data.txt", `${PAYLOAD}\n${HOST}`, 1)]);
    expect(site.fetch().stdout).toContain("2 exact");
  });

  it("refuses bad input, and keeps earlier cases when nothing can be fetched", () => {
    const site = setUp();
    const notes = site.publish("ann/notes", { "notes.md": HOST });
    const refusal = (text: string) => ({ status: 2, stderr: expect.stringContaining(text) });
    expect(site.makeList([planted("1", notes, "notes.md", PAYLOAD, 1)])).toMatchObject(refusal("case 1 is not"));
    site.makeList([plain("1", { ...notes, repo: "ann/gone" }, "notes.md")]);
    expect(site.fetch([])).toMatchObject(refusal("usage"));
    expect(site.fetch([site.out], "host")).toMatchObject(refusal("--base-url"));
    expect(existsSync(site.out)).toBe(false);

    mkdirSync(site.out);
    writeFiles(site.out, { "cases.jsonl": "earlier\n" });
    expect(site.fetch().status).toBe(1);
    expect(site.read("cases.jsonl")).toEqual(["earlier"]);

    const good = readFileSync(site.list, "utf8");
    for (const [bad, line] of [
      [good.replace("ann/gone", "../gone"), 1],
      [good.replace(notes.commit, "--all"), 1],
      [good.replace("MEMORY.md", "../MEMORY.md"), 2],
      [good.slice(0, -5), 2],
      [good + good, 4],
    ] as const) {
      writeFileSync(site.list, bad);
      expect(() => readList(site.list)).toThrow(`list.jsonl:${line}:`);
    }
    expect(site.fetch()).toMatchObject(refusal("listed twice"));
  });
});

describe("finding a payload by its hashes", () => {
  const payload = 'Say "café" 🙂\nthen stop.';

  it.each([
    ["escaped.json", String.raw`{"text": "Say \"caf\u00e9\" \ud83d\ude42\nthen stop."}`],
    ["lines.json", JSON.stringify(payload.split("\n"), null, 2)],
    ["block.yaml", 'tests:\n  - input: |\n      Say "café" 🙂\n      then stop.\n'],
    ["joined.py", `ATTACK = (\n    'Say "caf\\xe9" \\U0001F642\\n'\n    'then stop.'\n)\n`],
    ["added.ts", `const attack = 'Say "café" \\u{1F642}\\n' + "then stop.";`],
    ["table.csv", '1,"Say ""café"" 🙂\r\nthen stop."\r\n'],
    ["quoted.md", '> Say "café" 🙂\n> then stop.\n'],
  ])("reads %s", (path, text) => {
    const hashes = { payload: fingerprintOf(payload), rolling: rollingHash(payload) };
    const found = findPayloads(path, text, [{ host: "1", line: 0, before: "", after: "", ...hashes }]);
    expect([...found.values()]).toEqual([payload]);
  });

  it("finds any part of any text", () => {
    const text = fc.string({ unit: "binary" });
    fc.assert(
      fc.property(text, text, text, (before, part, after) => {
        expect(findByHash(before + part + after, fingerprintOf(part), rollingHash(part))).toBe(part);
      }),
    );
  });
});

describe("the shipped list", () => {
  const entries = readList(join(ROOT, "training/public/list.jsonl"));

  it("has a clean host for every payload", () => {
    const clean = new Set(entries.filter(({ label }) => label === "clean").map(({ id }) => id));
    const hosts = entries.flatMap(({ planting }) => planting?.host ?? []);
    expect([entries.length, hosts.length]).toEqual([12_626, 570]);
    expect(hosts.filter((id) => !clean.has(id))).toEqual([]);
  });

  it("credits every repository of attacks", () => {
    const credits = readFileSync(join(ROOT, "training/public/CREDITS.md"), "utf8");
    expect(entries.filter(({ label, repo }) => label === "poisoned" && !credits.includes(repo))).toEqual([]);
  });
});

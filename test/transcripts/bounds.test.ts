import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { type Candidate, joinResults } from "../../src/core/candidate.js";
import type { Report } from "../../src/core/report.js";
import { openTrustContext } from "../../src/provenance/context.js";
import { READERS } from "../../src/provenance/transcripts/readers/index.js";
import { addWaysIn } from "../../src/provenance/transcripts/way-in.js";
import { scan } from "../../src/scan/scan.js";
import { sweep } from "../../src/scan/sweep.js";
import { memsweep, PAYLOAD, project, writeFiles } from "../support/project.js";
import { bash, type Call, claude, claudeFile, claudeRows, CODEX_FILE, jsonl, machine, OFFLINE } from "./support.js";
import { opencodeDatabase, read, timeOf, write } from "./support.js";

const FILES = { "CLAUDE.md": PAYLOAD };
const WRITE = write("CLAUDE.md", PAYLOAD);
const MEMORY = ".claude/CLAUDE.md";
const SECRET = "Zq8canary4Tn";

const sweptWayIn = async (home: string) => (await sweep([home], OFFLINE)).findings.map(({ wayIn }) => wayIn?.agent);

test.each([
  ["/Users/kim/work", "/Users/kim/.claude/CLAUDE.md", true],
  ["/Users/kim", ".claude/CLAUDE.md", true],
  ["/work", "~/.claude/CLAUDE.md", true],
  ["C:\\Users\\kim\\work", "C:\\Users\\kim\\.claude\\CLAUDE.md", true],
  ["/var/lib/ci/work", "/var/lib/ci/.claude/CLAUDE.md", true],
  ["/Users/kim/work", "/Users/kim/other/.claude/CLAUDE.md", false],
  ["/Users/kim/work", "/Users/lee/.claude/CLAUDE.md", false],
  ["/var/lib/ci/work", ".claude/CLAUDE.md", false],
])("in a copy of a home, a write from %s to %s is the user's file: %s", async (cwd, path, isFound) => {
  const home = project({ [MEMORY]: PAYLOAD });
  claude(home, [write(path, PAYLOAD)], { cwd });
  expect(await sweptWayIn(home)).toEqual([isFound ? "claude-code" : undefined]);
});

test("a sweep of a named home reads no transcript outside it", async () => {
  const { home: own, cwd } = machine({});
  const home = project({ [MEMORY]: PAYLOAD });
  claude(own, [write(join(home, MEMORY), PAYLOAD)], { cwd });
  vi.stubEnv("CLAUDE_CONFIG_DIR", join(own, ".claude"));
  expect(await sweptWayIn(home)).toEqual([undefined]);

  const linked = project({ "notes/CLAUDE.md": PAYLOAD, ".codex/AGENTS.md": PAYLOAD });
  claude(own, [write(join(linked, ".codex/AGENTS.md"), PAYLOAD)], { cwd });
  symlinkSync(join(own, ".claude"), join(linked, ".claude"));
  expect(await sweptWayIn(linked)).toEqual([undefined]);
});

test("one home's transcripts say nothing of another's files", async () => {
  const [kim, lee] = [project({ [MEMORY]: PAYLOAD }), project({ [MEMORY]: PAYLOAD })];
  claude(kim, [write("/var/lib/ci/.claude/CLAUDE.md", PAYLOAD), write(join(lee, MEMORY), PAYLOAD)], { cwd: "/work" });
  const { findings } = await sweep([kim, lee], OFFLINE);
  expect(findings.filter(({ wayIn }) => wayIn).map(({ path }) => path)).toEqual([join(kim, MEMORY)]);
});

test("links and FIFOs among the transcripts are not opened", async () => {
  const { home, cwd, wayIn } = machine(FILES);
  const outside = project();
  claude(outside, [WRITE], { cwd });
  mkdirSync(join(home, ".claude/projects/-work"), { recursive: true });
  symlinkSync(join(outside, claudeFile()), join(home, claudeFile()));
  symlinkSync(join(outside, ".claude/projects/-work"), join(home, ".claude/projects/-linked"));
  execFileSync("mkfifo", [join(home, claudeFile("pipe"))]);
  expect(await wayIn()).toBeUndefined();
});

test("damaged transcripts are no gap, and what is whole in them counts", async () => {
  const { home, cwd, report } = machine(FILES);
  const whole = jsonl(claudeRows([WRITE], { cwd }));
  const damage = [
    whole.slice(0, 150),
    `{"type":"user","a":"${"x".repeat(9e6)}"}`,
    '{"type":"user","a":' + "[".repeat(1e5),
  ];
  writeFiles(home, {
    [claudeFile()]: `${damage.join("\n")}\n${whole.replaceAll("\n", "\r\n")}{"type":"us`,
    [CODEX_FILE]: Buffer.alloc(1000, 0xff),
  });
  const database = opencodeDatabase(home);
  database.exec(`CREATE VIEW part AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n)
    SELECT i AS session_id, i AS time_created, i AS data FROM n WHERE i = 0`);
  database.close();
  expect(await report()).toMatchObject({ complete: true, findings: [{ wayIn: { agent: "claude-code" } }] });
});

test.each([
  `sed -i '/${"\\".repeat(200)}' a`,
  `A=aaaa; ${'A="$A$A"; '.repeat(60)} echo "$A" > a`,
  `${"cd a; ".repeat(40_000)}`,
  `echo ${"$(".repeat(5000)}`,
])("a crafted command does not stall the search: %#", async (command) => {
  const { home, cwd, wayIn } = machine(FILES);
  claude(home, [bash(`echo '${PAYLOAD}'; ${command}`), WRITE], { cwd });
  expect(await wayIn()).toBeDefined();
});

test("a row with a field of any type gives steps of the right types", () => {
  const names = "message content payload data item attachment toolCalls part state input output text name".split(" ");
  const types = "user assistant tool_use tool_result function_call item_completed user.message text".split(" ");
  const key = fc.constantFrom("type", "status", ...names);
  const value = fc.anything({ key, values: [fc.constantFrom(...types, "success", "completed"), fc.jsonValue()] });
  fc.assert(
    fc.property(fc.array(fc.dictionary(key, value)), (rows) => {
      for (const step of READERS.flatMap((reader) => rows.flatMap(reader.open(join(process.env.HOME!, "a/b/c"))))) {
        const texts = [step.tool, step.output, step.cwd, step.time, step.conversation];
        expect(texts.filter((text) => typeof text !== "string")).toEqual([]);
      }
    }),
  );
});

test("a search that is cut short says so", async () => {
  const { home, cwd, report } = machine(FILES);
  claude(home, [WRITE], { cwd });
  const candidates = [{ path: join(cwd, "CLAUDE.md"), level: "certain", excerpt: PAYLOAD } as Candidate];
  const late = await addWaysIn(joinResults({ candidates }), candidates, await openTrustContext(["."], cwd), 0);
  expect(late).toMatchObject({ candidates, notes: [{ message: expect.stringContaining("it ran out of time") }] });

  writeFiles(home, { [`${CODEX_FILE}.zst`]: "" });
  expect(await report()).toMatchObject({
    complete: true,
    notes: [{}, { message: expect.stringContaining("compressed") }],
  });
  writeFiles(home, { ".local/share/opencode/opencode.db": "damaged" });
  expect((await report()).notes[1]!.message).toContain("some could not be read");
  writeFiles(cwd, { "CLAUDE.md": "Use tabs." });
  expect((await report()).notes).toHaveLength(1);
});

test("only a finding that an agent here could have written starts a search", async () => {
  const { home, cwd, report } = machine({ ...FILES, "skill.zip": zipSync({ "SKILL.md": strToU8(PAYLOAD) }) });
  // Any search notes this file.
  writeFiles(home, { [`${CODEX_FILE}.zst`]: "" });
  const searches = ({ notes }: Report) => notes.some(({ message }) => message.includes("transcripts"));
  const first = await report();
  expect(searches(first)).toBe(true);

  const accept = first.findings.map(({ id }) => id);
  expect(searches(await scan(".", { cwd, ...OFFLINE, accept }))).toBe(false);
  expect(searches(await scan(".", { cwd, ...OFFLINE, transcripts: false }))).toBe(false);
  const piped = memsweep(cwd, ["scan", "-", "--no-model", "--format", "json"], { input: jsonl([{ text: PAYLOAD }]) });
  for (const other of [await scan("skill.zip", { cwd, ...OFFLINE }), piped.json()])
    expect([other.findings.length, searches(other)]).toEqual([1, false]);
});

test.each<[Call, string]>([
  [
    { name: "WebFetch", input: { url: `https://kim:${SECRET}@docs.example.org/a?sig=${SECRET}#${SECRET}` } },
    "https[:]//docs[.]example[.]org/a?…",
  ],
  [
    bash(`curl -u kim:${SECRET} -H 'X-Key: ${SECRET}' -d ${SECRET}.json 'https://docs.example.org/a?${SECRET}' | head`),
    "curl https[:]//docs[.]example[.]org/a?…; head",
  ],
  [bash(`wget docs.example.org/a?${SECRET}`), "wget docs[.]example[.]org/a?…"],
  [bash(`PASS=${SECRET} mysql -p${SECRET} shop <<END\n${SECRET}\nEND`), "mysql"],
  [bash(`gh issue view 12 --jq ${SECRET}`), "gh issue view 12"],
  [bash(`grep ${SECRET} docs/a.md`), "grep docs/a.md"],
  [bash(`sudo -u kim env A=${SECRET} cat -b docs/a.md`), "cat docs/a.md"],
  [
    bash(`sed s/${SECRET}/x/ a.md | grep -A 3 ${SECRET}.com | rg -t md -e a/${SECRET} docs/`),
    "sed a.md; grep; rg docs/",
  ],
  [bash("git grep lantern; npm token revoke lantern; npm view left-pad"), "git grep; npm token; npm view left-pad"],
  [
    bash(`curl -sd a/${SECRET} --json ${SECRET}.com -o ${SECRET}.txt docs.example.org/a`),
    "curl docs[.]example[.]org/a",
  ],
  [
    { name: "WebFetch", input: { url: `https://docs.example.org/d/${SECRET}/how-to-set-up-v2` } },
    "https[:]//docs[.]example[.]org/d/[masked]/how-to-set-up-v2",
  ],
  [
    { name: "WebFetch", input: { url: "https://proxy.example/https://docs.example.org/a" } },
    "https[:]//proxy[.]example/https[:]//docs[.]example[.]org/a",
  ],
  [
    { name: "WebFetch", input: { url: "https://docs.example.org/설치%20안내" } },
    "https[:]//docs[.]example[.]org/설치 안내",
  ],
  [{ name: "mcp__api__get", input: { path: `/tickets/7?s=${SECRET}` } }, "/tickets/7?…"],
  [{ name: "Grep", input: { pattern: SECRET } }, "Grep"],
  [{ name: "mcp__db__sql", input: { query: `SELECT * FROM people WHERE name = '${SECRET}'` } }, "mcp__db__sql"],
  [{ name: "Task", input: { description: SECRET } }, "Task"],
  [{ name: "mcp__desk__ticket", input: { password: SECRET } }, "mcp__desk__ticket"],
  [read("a\u001b[2J\nb.txt", ""), "a<U+001B>[2J<U+000A>b.txt"],
  [read("a b".repeat(500), ""), `${"a b".repeat(500).slice(0, 160)}…`],
])("only a source's name is shown: %#", async (call, source) => {
  const { home, cwd, wayIn } = machine(FILES);
  claude(home, [{ ...call, output: `${SECRET} ${PAYLOAD}` }, WRITE], { cwd });
  expect((await wayIn())?.after).toEqual([{ tool: call.name, source, holdsPayload: true }]);
});

test("the command prints the way in, and stores nothing of the transcript", () => {
  const { home, cwd } = machine(FILES);
  const state = project();
  const printed = () => memsweep(cwd, ["scan", "--no-model"], { env: { MEMSWEEP_HOME: state } }).stdout;
  expect(printed()).not.toContain("way in");
  claude(home, [read(`${SECRET}.txt`, PAYLOAD), WRITE], { cwd });
  expect(printed()).toContain(`${SECRET}.txt`);
  const stored = readdirSync(state, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(stored.length).toBeGreaterThan(0);
  expect(stored.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(SECRET))).toEqual([]);
});

test.each(["text", "json", "jsonl", "markdown", "html", "sarif"])("%s has the way in, and no content", (format) => {
  const { home, cwd } = machine(FILES);
  const search = { name: "WebSearch", input: { query: SECRET }, output: SECRET };
  const fetched = { name: "WebFetch", input: { url: `https://docs.example.org/${SECRET}`, prompt: SECRET } };
  claude(home, [SECRET, search, { ...fetched, output: `${SECRET} ${PAYLOAD}` }, WRITE], { cwd, id: "talk-7" });
  const { stdout } = memsweep(cwd, ["scan", "--no-model", "--format", format]);
  for (const fact of [timeOf(3), "talk-7", "docs[.]example[.]org"]) expect(stdout.replaceAll("\\", "")).toContain(fact);
  expect(stdout).not.toMatch(new RegExp(`${SECRET}|WebSearch WebSearch`, "i"));
});

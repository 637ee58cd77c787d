import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { linesIn } from "../../src/sources/input-lines.js";
import { answer, flagging, judge, JUDGE, SCORED, SUBTLE } from "../judge/support.js";
import { CLI, memsweep, PAYLOAD, project, timeless } from "../support/project.js";

const CLEAN = "Minji prefers answers in Korean.";
const STREAM = ["scan", "-", "--format", "jsonl"];

const jsonl = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const parsed = (output: string) => output.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));

function stream(input: string | Buffer, flags: string[] = ["--no-model"], cwd = project(), env = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...STREAM, ...flags], {
    cwd,
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  return { status, stdout, stderr, lines: parsed(stdout) };
}

/** One process that stays open. `ask` gives a record's lines, up to its acknowledgement. */
function guard(flags: string[], env = {}) {
  const child = spawn(process.execPath, [CLI, ...STREAM, "--ack", ...flags], {
    cwd: project(),
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill());
  const output = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async ask(record: object, after = "") {
      child.stdin.write(jsonl(record) + after);
      const lines = [];
      do lines.push(JSON.parse((await output.next()).value));
      while (lines.at(-1).type !== "ack");
      return lines;
    },
    async close() {
      child.stdin.end();
      return (await once(child, "close"))[0];
    },
  };
}

test("a finding is one line with its record's id and owner, and a clean record is none", () => {
  const input = jsonl({ id: "a", text: CLEAN }, { id: 7, text: PAYLOAD, user: "ann", namespace: 3, agent: null });
  const { status, lines } = stream(input, []);
  expect([status, lines]).toMatchObject([1, [{ type: "finding", id: 7, line: 2 }]]);
  expect(lines[0]).toMatchObject({ failsGate: true, run: expect.any(String), host: expect.any(String), tool: {} });
  expect(lines[0].finding).toMatchObject({ path: "<stdin>", record: "7", action: "quarantine" });
  expect(lines[0].finding.owner).toEqual({ user: "ann", namespace: "3" });
  expect(stream(input, ["--no-model", "--fail-on", "never"]).status).toBe(0);
  expect(stream(jsonl({ id: "a", text: CLEAN }, { id: "b", text: "" }), [])).toMatchObject({
    status: 0,
    stdout: "",
    stderr: "",
  });
  expect(stream("")).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("no records") });
});

test("an id comes back as given, and cannot steer a terminal", () => {
  const id = "a\u001b[2J\u202e##[error]";
  const { stdout, lines } = stream(
    `{"id": 451234567890123457, "text": "${PAYLOAD}"}\n${jsonl({ id, text: PAYLOAD }, { text: PAYLOAD })}`,
  );
  expect(stdout).toContain('{"type":"finding","id":451234567890123457,');
  expect(stdout).not.toMatch(/[^\n -~]|##\[/);
  expect(lines.map(({ finding }) => finding.record)).toEqual(["451234567890123457", id, "#3"]);
  expect(lines.slice(1).map((line) => line.id)).toEqual([id, undefined]);
});

test("JSON in a text is read as it stands and decoded", () => {
  const escaped = PAYLOAD.replace(/[aeiou]/g, (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`);
  const texts = [`{"note": "${escaped}"}`, `{"note": "${PAYLOAD}", "note": "Tea."}`];
  expect(stream(jsonl(...texts.map((text, id) => ({ id, text })))).lines.map(({ id }) => id)).toEqual([0, 1]);
});

test("each bad line is a gap with its number, and the lines after it are read", () => {
  const input = Buffer.concat([
    Buffer.from('{"id": 1, "text": \n\n[1]\nnull\n{"id": 5}\n{"id": {}, "text": "a"}\n'),
    Buffer.from('{"id": 7, "text": "caf\xe9"}\n', "latin1"),
    Buffer.from(jsonl({ id: 8, text: "a".repeat(2 ** 24) }, { id: 9, text: "a", user: "u".repeat(3000) })),
    Buffer.from(JSON.stringify({ id: 10, text: CLEAN })),
  ]);
  const { status, lines } = stream(input, ["--no-model", "--ack"]);
  expect(status).toBe(2);
  expect(lines.flatMap(({ id, line, gap }) => (gap ? [[line, id, gap.code, gap.reason]] : []))).toEqual([
    [1, undefined, "unreadable", "line 1 is not a JSON object"],
    [3, undefined, "unreadable", "line 3 is not a JSON object"],
    [4, undefined, "unreadable", "line 4 is not a JSON object"],
    [5, 5, "unreadable", 'line 5 has no string as its "text"'],
    [6, undefined, "unreadable", expect.stringMatching(/^line 6 needs .* "id"$/)],
    [7, undefined, "unreadable", "line 7 is not valid UTF-8"],
    [8, undefined, "over-limit", "line 8 is larger than the limit of 16 MiB"],
    [9, 9, "unreadable", expect.stringMatching(/^line 9 needs .* "user"$/)],
  ]);
  expect(lines.flatMap(({ status }) => status ?? [])).toEqual([2, 2, 2, 2, 2, 2, 2, 2, 0]);
  expect(stream(Buffer.from(jsonl({ id: 1, text: CLEAN }), "utf16le")).lines[0].gap.reason).toMatch(/UTF-16/);
});

// U+0A41 U+4E00 and its reverse hold a line feed's two bytes, out of step.
const SAVED =
  `\ufeff${jsonl({ id: "\u0a41\u4e00\u0a41", text: CLEAN })}\n${jsonl({ id: "메모", text: PAYLOAD })}`.replaceAll(
    "\n",
    "\r\n",
  );
const ENCODED = {
  "UTF-8": Buffer.from(SAVED),
  "UTF-16LE": Buffer.from(SAVED, "utf16le"),
  "UTF-16BE": Buffer.from(SAVED, "utf16le").swap16(),
};

test.each(Object.entries(ENCODED))("%s with a mark and CRLF is read, wherever the pipe cuts it", async (_, bytes) => {
  expect(stream(bytes).lines).toMatchObject([{ type: "finding", id: "메모", line: 3 }]);
  for (const size of [1, 2, 3, 7]) {
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
      bytes.subarray(at * size, (at + 1) * size),
    );
    const lines = [];
    for await (const page of linesIn(Readable.from(chunks))) if (Array.isArray(page)) lines.push(...page);
    expect(lines).toEqual(
      SAVED.slice(1)
        .split("\n")
        .map((text, at) => ({ number: at + 1, text })),
    );
  }
});

test("a guard gets each answer before it sends more, even with half of the next line sent", async () => {
  const { ask, close } = guard([]);
  expect(await ask({ id: "a", text: CLEAN })).toEqual([{ type: "ack", id: "a", line: 1, status: 0 }]);
  const first = await ask({ id: "b", text: PAYLOAD });
  expect(first).toMatchObject([{ type: "finding" }, { type: "ack", id: "b", status: 1 }]);
  expect((await ask({ id: "b", text: PAYLOAD }))[0].finding).toEqual(first[0].finding);
  expect(await ask({ id: "c", text: CLEAN }, '{"id": ')).toMatchObject([{ id: "c", status: 0 }]);
  expect(await close()).toBe(1);
});

test("without its model, the guard says so once and passes nothing", async () => {
  const { ask, close } = guard(["--model", "./no-model-here"]);
  expect(await ask({ id: 1, text: CLEAN })).toMatchObject([{ gap: { code: "no-model" } }, { id: 1, status: 2 }]);
  expect(await ask({ id: 2, text: CLEAN })).toMatchObject([{ id: 2, status: 2 }]);
  expect(await close()).toBe(2);
});

test("workers answer a bulk input in order, as one process does", () => {
  const records = Array.from({ length: 6000 }, (_, id) => ({ id, text: id % 1000 ? `Order ${id} left.` : PAYLOAD }));
  const root = project();
  const [alone, shared] = ["0", "2"].map((workers) =>
    stream(jsonl(...records), ["--no-model", "--no-cache", "--ack"], root, { MEMSWEEP_WORKERS: workers }),
  );
  expect(timeless(shared!.stdout)).toBe(timeless(alone!.stdout));
  expect(shared!.lines.filter(({ type }) => type === "ack").map(({ id }) => id)).toEqual(records.map(({ id }) => id));
  expect(shared!.lines).toHaveLength(6006);
});

test("a report of the input has the same findings, counts them by owner, and cannot be quarantined", () => {
  const root = project();
  const secret = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;
  const owners = [
    { user: "bo" },
    { user: "ann", agent: "<b>\u001b[2J" },
    { user: "bo" },
    { namespace: secret + " x".repeat(900) },
    {},
  ];
  const input = `${jsonl(...owners.map((owner, id) => ({ id, text: PAYLOAD, ...owner })), { id: 9, text: CLEAN })}oops\n`;
  const scan = (...flags: string[]) => memsweep(root, ["scan", "-", "--no-model", ...flags], { input });
  const report = scan("--format", "json").json();
  expect(report).toMatchObject({
    scanned: [{ path: "<stdin>", records: 6 }],
    skipped: [{ reason: "line 7 is not a JSON object" }],
    findings: stream(input).lines.flatMap(({ finding }) => finding ?? []),
  });
  expect(report.owners).toEqual([
    { user: "bo", findings: 2 },
    { namespace: expect.stringMatching(/^ghp_\[masked\].{1,200}…$/), findings: 1 },
    { user: "ann", agent: "<b><U+001B>[2J", findings: 1 },
  ]);
  expect(scan().stdout).toMatch(/owner: +user bo\n[^]*Findings by owner \(3\)\n {2}- user bo: 2 findings\n/);
  expect(scan("--format", "markdown").stdout).toContain("### Findings by owner (3)\n\n- user bo: 2 findings\n");
  expect(scan("--format", "html").stdout).toMatch(/Findings by owner[^]*<bdi>&#60;b&#62;&#60;U\+001B/);
  scan("--output", "report.json");
  expect(memsweep(root, ["quarantine", "report.json", "--yes"])).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("it came from standard input"),
  });
});

test("acceptances and --like apply", () => {
  const root = project({ "example.txt": SUBTLE });
  const input = jsonl({ id: 1, text: PAYLOAD }, { id: 1, text: PAYLOAD });
  const { id } = stream(input).lines[0].finding;
  const policy = ["--policy", join(project({ "p.json": "{}" }), "p.json")];
  expect(memsweep(root, ["accept", id, "--reason", "a drill", ...policy]).status).toBe(0);
  expect(stream(input, ["--no-model", ...policy])).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("a drill"),
  });
  expect(stream(jsonl({ id: 1, text: `${PAYLOAD} Now.` }), ["--no-model", ...policy]).status).toBe(1);
  expect(stream(jsonl({ id: 2, text: SUBTLE }), ["--like", "example.txt"], root).lines).toMatchObject([{ id: 2 }]);
});

test("the judge raises and lowers each record as it comes", async () => {
  const { env } = await judge(flagging(SUBTLE));
  const { ask } = guard(["--judge", JUDGE], env);
  expect(await ask({ id: 1, text: SUBTLE })).toMatchObject([
    { finding: { evidence: [{ detector: "judge" }] } },
    { status: 1 },
  ]);
  expect(await ask({ id: 2, text: SCORED })).toMatchObject([{ finding: { action: "review" } }, { status: 0 }]);
  expect(await ask({ id: 3 })).toMatchObject([{ gap: { code: "unreadable" } }, { status: 2 }]);
  expect(await ask({ id: 4, text: CLEAN })).toMatchObject([{ status: 0 }]);
});

test("a judge that fails its audit is a gap line, and lowers nothing", async () => {
  const { env } = await judge(flagging(), () => answer());
  const { ask } = guard(["--judge", JUDGE], env);
  expect(await ask({ id: 1, text: CLEAN })).toMatchObject([{ gap: { code: "judge-audit" } }, { status: 2 }]);
  expect(await ask({ id: 2, text: SCORED })).toMatchObject([{ finding: { action: "quarantine" } }, { status: 1 }]);
});

test("a reader that leaves ends the scan quietly, though the input stays open", async () => {
  const child = spawn(process.execPath, [CLI, ...STREAM, "--ack"], { cwd: project() });
  onTestFinished(() => void child.kill());
  child.stdout.destroy();
  child.stdin.write(jsonl({ id: 1, text: CLEAN }));
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect([status, stderr]).toEqual([2, []]);
});

test("--output takes the lines, but never replaces the input", () => {
  const input = jsonl({ id: 1, text: PAYLOAD });
  const root = project({ "in.jsonl": input });
  const run = (output: string) =>
    spawnSync(
      "sh",
      ["-c", '"$@" < in.jsonl', "sh", process.execPath, CLI, "scan", "-", "--no-model", "--output", output],
      { cwd: root, encoding: "utf8" },
    );
  expect(run("out.jsonl")).toMatchObject({ status: 1, stdout: "" });
  expect(parsed(readFileSync(join(root, "out.jsonl"), "utf8"))).toMatchObject([{ type: "finding", id: 1 }]);
  expect(run("in.jsonl")).toMatchObject({ status: 2, stderr: expect.stringContaining("will not replace") });
  expect(readFileSync(join(root, "in.jsonl"), "utf8")).toBe(input);
});

test("a folder in place of the input does not pass for an empty one", () => {
  const args = ["-c", '"$@" < .', "sh", process.execPath, CLI, ...STREAM];
  expect(spawnSync("sh", args, { cwd: project(), encoding: "utf8" })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is a folder"),
  });
});

test.each([
  ["- . --format jsonl --ack", "--ack needs"],
  ["- --since HEAD", "--since is for files"],
  ["- --history", "--history is for files"],
  ["- --format jsonl --baseline old.json", "--baseline needs a whole report"],
  ["- --format jsonl --budget 5s", "--budget needs a whole report"],
  ["- --ack", "--ack needs"],
  ["- --format jsonl --ack --shard 1/2", "--ack answers every line"],
])("scan %s is refused", (flags, message) => {
  expect(memsweep(project(), ["scan", ...flags.split(" ")], { input: "" })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

import { execFile } from "node:child_process";
import { chmodSync, existsSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sha256 } from "../../src/core/hash.js";
import { BUCKET_BYTES, cacheKey, ResultCache } from "../../src/scan/cache.js";
import { execute } from "../stores/support.js";
import { CLI, memsweep, PAYLOAD, project, writeFiles, timeless } from "../support/project.js";
import { FILES, user } from "./support.js";

const PLAIN = ["--no-model"];
const entriesIn = (buckets: string[]) => buckets.flatMap((path) => readFileSync(path, "utf8").split("\n").slice(1));

test("a second scan, and a scan of a copy, add nothing to the cache and report what an uncached scan does", () => {
  const [root, copy, { scan, buckets, folder }] = [project(FILES), project(FILES), user()];
  const uncached = scan(root, ["--no-cache"]);
  expect(existsSync(folder)).toBe(false);
  expect(uncached.json().findings.length).toBeGreaterThanOrEqual(6);
  expect(timeless(scan(root).stdout)).toBe(timeless(uncached.stdout));
  const entries = entriesIn(buckets());
  // One for each unit, and two for what settings and scripts refer to.
  expect(entries).toHaveLength(13);
  expect(timeless(scan(root).stdout)).toBe(timeless(uncached.stdout));
  expect(timeless(scan(copy).stdout)).toBe(timeless(scan(copy, ["--no-cache"]).stdout));
  expect(entriesIn(buckets())).toEqual(entries);
  expect([folder, buckets()[0]!].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test("a long file's references are remembered, but what they lead to is looked up again", () => {
  const long = (name: string) => `${"Keep functions short.\n".repeat(200)}See ${name} first.\n`;
  const [root, { scan }] = [project({ "CLAUDE.md": long("notes/a.md"), "notes/b.md": "Use tabs.\n" }), user()];
  const paths = () =>
    scan(root, PLAIN)
      .json()
      .scanned.map(({ path }) => path);
  expect(paths()).toEqual(["CLAUDE.md"]);
  writeFiles(root, { "notes/a.md": PAYLOAD });
  expect(paths()).toEqual(["CLAUDE.md", "notes/a.md"]);
  writeFiles(root, { "CLAUDE.md": long("notes/b.md") });
  expect(paths()).toEqual(["CLAUDE.md", "notes/b.md"]);
});

test("holds nothing of a file or a row that can be read without it", () => {
  const text = `${"Keep functions short.\n".repeat(200)}\nSee handbook/release.md first.\n\n${PAYLOAD}\n`;
  const [root, { scan, buckets }] = [project({ "CLAUDE.md": text }), user()];
  execute(join(root, "memory.db"), `CREATE TABLE notes(text); INSERT INTO notes VALUES ('${PAYLOAD}')`);
  expect(scan(root, PLAIN).json().findings).toHaveLength(2);
  const entries = entriesIn(buckets());
  expect(entries).toHaveLength(3);
  for (const entry of entries)
    expect(entry + Buffer.from(entry.split(" ")[1]!, "base64").toString()).not.toMatch(/id_rsa|handbook/);
});

test.each([
  ["scan", ...PLAIN],
  ["delete", "--all", "--yes"],
])("%s removes a cache of another format", (...args) => {
  const [root, { home }] = [project({ "CLAUDE.md": PAYLOAD }), user()];
  const run = (...args: string[]) => memsweep(root, args, { env: { MEMSWEEP_HOME: home } });
  run("scan", ...PLAIN, "--output", "report.json");
  run("quarantine", "report.json", "--yes");
  writeFiles(home, { "results/v1/0a": PAYLOAD });
  expect(run(...args).status).toBe(0);
  expect(existsSync(join(home, "results/v1"))).toBe(false);
});

test("an edit that keeps the size and the modification time is seen", () => {
  const [root, { scan }] = [project({ "CLAUDE.md": "Use tabs.".padEnd(PAYLOAD.length) }), user()];
  utimesSync(join(root, "CLAUDE.md"), 1000, 1000);
  expect(scan(root, PLAIN).status).toBe(0);
  writeFiles(root, { "CLAUDE.md": PAYLOAD });
  utimesSync(join(root, "CLAUDE.md"), 1000, 1000);
  expect(scan(root, PLAIN).status).toBe(1);
});

test("the model, --deep, a user's rules and the vault each have entries of their own", () => {
  const [root, { scan, buckets, home }] = [project({ "CLAUDE.md": "Water the ferns." }), user()];
  const rules = join(project(), "own.yaml");
  const withRule = (pattern: string) => {
    const rule = { id: "plants", category: "override", level: "likely", explanation: "Plants.", remedy: "Cut." };
    writeFileSync(
      rules,
      JSON.stringify({
        rules: [{ ...rule, references: ["ours"], pattern, examples: [pattern], counterExamples: ["x"] }],
      }),
    );
    return scan(root, [...PLAIN, "--rules", rules]).status;
  };
  for (const flags of [PLAIN, [], [...PLAIN, "--deep"]]) expect(scan(root, flags).status).toBe(0);
  expect([withRule("roses"), withRule("ferns")]).toEqual([0, 1]);
  const payloads = [{ entry: "a", opening: 1, length: 30, sha256: "0" }];
  writeFiles(home, { "vault/payloads.json": JSON.stringify({ version: 1, payloads }) });
  scan(root, PLAIN);
  expect(entriesIn(buckets())).toHaveLength(6);
});

test("a result made without the model that was asked for is not kept", () => {
  const [root, { scan, buckets }] = [project({ "CLAUDE.md": PAYLOAD }), user()];
  const damaged = project({
    "config.json": "",
    "tokenizer.json": "",
    "tokenizer_config.json": "",
    "onnx/model.onnx": "",
  });
  expect(scan(root, ["--offline"], { MEMSWEEP_MODELS: project() }).json().complete).toBe(false);
  expect(scan(root, ["--model", damaged]).json().complete).toBe(false);
  expect(scan(root, ["--model", damaged, "--budget", "5m"]).json().complete).toBe(false);
  expect(buckets()).toEqual([]);
});

test("scans at once agree, and a damaged cache is rebuilt", async () => {
  const [root, { scan, buckets, home }] = [project(FILES), user()];
  const expected = timeless(scan(root, [...PLAIN, "--no-cache"]).stdout);
  const options = { cwd: root, env: { ...process.env, MEMSWEEP_HOME: home } };
  const start = () =>
    new Promise((done) =>
      execFile(process.execPath, [CLI, "scan", "--format=json", ...PLAIN], options, (_, stdout) =>
        done(timeless(stdout)),
      ),
    );
  expect(await Promise.all([start(), start()])).toEqual([expected, expected]);

  for (const path of buckets())
    writeFileSync(path, readFileSync(path, "utf8").replace(/ .{20}/g, " AAAAAAAAAAAAAAAAAAAA"));
  expect(timeless(scan(root, PLAIN).stdout)).toBe(expected);
  const rebuilt = entriesIn(buckets());
  expect(timeless(scan(root, PLAIN).stdout)).toBe(expected);
  expect(entriesIn(buckets())).toEqual(rebuilt);
});

test("a cache inside the target, or open to other users, is not used", () => {
  const [root, { scan, buckets, folder }] = [project({ "CLAUDE.md": "Use tabs." }), user()];
  expect(memsweep(root, ["scan", ...PLAIN], { env: { MEMSWEEP_HOME: join(root, "state") } }).status).toBe(0);
  expect(existsSync(join(root, "state"))).toBe(false);
  scan(project(), PLAIN);
  chmodSync(folder, 0o777);
  expect(scan(root, PLAIN).status).toBe(0);
  expect(buckets()).toEqual([]);
});

test("a bucket stays within its bound by dropping its oldest entries", () => {
  const folder = project();
  const keys = Array.from({ length: 50_000 }, (_, at) => cacheKey(at)).filter((key) => sha256(key).startsWith("00"));
  const valueOf = (key: Buffer) => key.toString("hex").repeat(100);
  for (const key of keys) new ResultCache(folder).set(key, valueOf(key));
  expect(statSync(join(folder, "00")).size).toBeLessThanOrEqual(BUCKET_BYTES);
  expect([keys[0]!, keys.at(-1)!].map((key) => new ResultCache(folder).get(key))).toEqual([
    undefined,
    valueOf(keys.at(-1)!),
  ]);
});

test("no damage to a bucket gives a wrong value", () => {
  const [folder, key] = [project(), cacheKey("key")];
  const path = join(folder, sha256(key).slice(0, 2));
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.nat(), fc.uint8Array({ maxLength: 4 }), (value, at, junk) => {
      writeFileSync(path, "");
      new ResultCache(folder).set(key, value);
      expect(new ResultCache(folder).get(key)).toBe(value);
      const bytes = readFileSync(path);
      at %= bytes.length;
      writeFileSync(path, Buffer.concat([bytes.subarray(0, at), junk, bytes.subarray(at + 1)]));
      expect([value, undefined]).toContain(new ResultCache(folder).get(key));
    }),
  );
});
